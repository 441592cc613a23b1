origin = From
own-tap = What you recorded. No host's config has it.
configured = Configured, with no traffic yet
working = Working…
crashed = didcall failed on the way. If a call had gone out, the tool may have run.
form-unreadable = The form could not be read, so nothing was run. It may hold up to { $megabytes } MiB. { $error }
too-slow = The server did not answer within { $time }. To wait longer, use a terminal and --timeout.
unrecorded = The traffic could not be recorded, so there is no verdict. See whether the store can be written.

## Asking first

question = Nothing has been run yet. Go on?
agree = Yes, run it
decline = No

## Check

check-title = Check { $server }
check-about = A check starts or contacts the server, lists its tools, and tells which providers and hosts would refuse them. It calls no tool.
run-check = Run the check
consumers = Providers and hosts
call-a-tool = Call a tool

## Calling a tool

tool-title = Call { $tool }
tool-about = This really runs the tool, with no model or host involved. The answer shows here.
tool-unlisted = This tool is in no list on record, so its fields are not known.
none-listed = The server lists no tools, so { $name } was not called.
required = required
choose = Choose…
left-out = (left out)
rest = Arguments as JSON
rest-about = These are sent as they are, and win over the fields. An empty field is left out, so give an empty string here.
run-tool = Call the tool
missing = { $name } is required.
not-json = This is not JSON: { $error }
not-an-object = This is not a JSON object: { $error }
invalid = Nothing was sent. Correct the { $count ->
    [one] field that is
   *[other] { $count } fields that are
  } marked.
tool-worked = The tool reported success.
tool-failed = The call failed.
open-call = See the whole call

## Replay

replay-title = Replay { $tool }
replay-about = Leave them as they are to send just what was recorded. If the tool may have an effect, you are asked first.
arguments = Arguments
too-long-to-edit = The arguments are too long to edit here. They are sent as recorded.
run-replay = Replay the call
then = Then
now = Now
no-reply = No reply was seen.
setup = Setup
call-unreadable = Cannot read the call: { $error }
foreign-address = Your own tap did not record this call, and no host's config has its server. The page never runs a command or contacts an address from an imported capture. Add the server to a host's config, or use didcall replay in a terminal.
server-unseen = No tap saw which server this call was for. Use didcall replay in a terminal, where you can name one.
address-unknown = Neither the capture nor a host's config says how to reach { $server }. Add it to a host's config.
address-hidden = The capture keeps no secrets, and no host's config has this server: { $address }. Add it to a host's config.
was-a-mock = This call went to didcall mock. Use didcall replay in a terminal, where you can name the real server.
arguments-hidden = <hidden> stands for a secret. Type the real value in its place.
no-longer-read-only = The server no longer marks { $tool } as read-only, so it was not sent. Call it from the server's page.
no-tool = { $server } has no tool named { $tool }, so look at who chose that name. You can try another below.
no-tool-host = { $server } has no tool named { $tool }, so look at how the host came by that name. You can try another below.

## Import

import = Import
import-title = Import traffic
files = Files
import-about = HAR files, shared .didcall captures, or MCP logs, up to { $megabytes } MiB at once. You can also drop them on any page. They stay on this machine.
run-import = Import the files
drop = Drop to import
see-problems = See the problems
see-calls = See the calls
no-file = No file was chosen.
too-many-files = Only the first { $count } files were read. Import the others next.
upload-too-large = The page takes up to { $megabytes } MiB at once. For more, use didcall import in a terminal.
upload-broken = The file did not arrive whole, so it was not imported: { $error }
upload-unwritable = The file could not be saved in the store: { $error }
