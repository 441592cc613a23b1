title = The model claimed success and called nothing
about = The model's answer says that an action is done, a tool on offer does that action, and the conversation holds no call that could have done it. Plans, questions, negations, quotations and recaps of earlier calls are not claims. This rests on reading prose, so it is never more than likely.
remedy = Treat the action as not done. Require the call with tool_choice when the user asks for an action, say in the system prompt that actions need tools, and show success only from a tool's result.
message = { $model } never called { $tool }, so that was not done, yet it wrote: { $claim }
fix = Ask again, and force the call with tool_choice. In the host, show success only when a tool's result says so.
message-no-prompt = { $model } had no system prompt and never called { $tool }, so that was not done, yet it wrote: { $claim }
fix-no-prompt = Send a system prompt that tells the model to use its tools for every action, or force the call with tool_choice. In the host, show success only when a tool's result says so.
message-perhaps-recap = { $model } did not call { $tool } in this turn. Unless it speaks of an earlier call, this is untrue: { $claim }
