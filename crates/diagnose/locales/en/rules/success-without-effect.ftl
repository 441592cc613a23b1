title = The success may be hollow
about = Whether an action really took effect is on no wire. This is only ever a note, for two hints in a successful result: it gives no id for what it made, or it names another account than the arguments did.
remedy = Have the tool confirm the effect, and return the new id and the account that it used.
message = { $tool } reported success, but its { $field } is empty, so nothing may have been made.
message-elsewhere = { $tool } was called with { $field } = { $asked }, but its result says { $got }.
fix = Check in the service itself that it happened, and where. Have { $tool } confirm the effect before it reports success.
