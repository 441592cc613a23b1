title = The call failed in a way that no rule explains
about = The wire shows that a call failed, but not in a way that another rule knows. The finding still gives the checkpoint, the most likely layer and the raw error.
remedy = Read the call's messages with didcall show. If you find the cause, a report of it can become a rule.
message = { $tool } on { $server } failed, and no rule knows why: { $error }
fix = Read the messages around it with: didcall show { $call }
