title = The model was not told that the call failed
about = The server answered with an error, and the result that the model was given neither reads as a failure nor holds the error's text. If the text got through and only the API's error flag was left unset, it is a warning.
remedy = Carry the failure over: give the model the error's text, and set the error flag where the API has one.
message = { $tool } failed with "{ $error }", but the model was given only: { $told }
fix = In the host, check isError and JSON-RPC errors, and give the model the error's text.
message-flag = The host passed the error of { $tool } on to the model without marking it as an error.
fix-flag = When a result has isError, set is_error on the tool result (Gemini: put the text under "error").
