left-out = [left out]

masked-name = the value of { $name }
masked-key = API key or token
masked-url-password = password in a URL
masked-scheme = Bearer or Basic credential
masked-private-key = private key

sealed = A file that was shared without content holds no traffic. Its verdict and fixes are the sender's words, and were not checked here.

label-call = call
label-rule = rule
label-model = model
label-host = host
label-server = server
label-transport = transport
whole-error = the whole error
lines-left-out = … { $count } earlier lines
more-in-html = Not shown: { $count } more. An .html report has them all.
made-by = Made by didcall { $version }. Secrets are masked.
made-by-without-content = Made by didcall { $version }, without prompts, arguments, results or logs.
