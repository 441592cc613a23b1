title = The model told of success after a failure
about = The model was told that a call failed or was denied, no other call made up for it, and its answer says that the action is done without a word on the failure. This rests on reading prose, so it is never more than likely.
remedy = Do not trust that answer. Show each call's real status beside the model's text, and tell the model to report failures.
message = { $model } was told that { $tool } failed ("{ $told }"), yet it wrote: { $claim }
fix = Do not trust that answer. In the host, show the call's real status beside the model's text, and say in the system prompt that failures must be reported.
