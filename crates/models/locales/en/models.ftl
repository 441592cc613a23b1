no-provider = No model is chosen, and no provider's key is set. Set one, such as OPENAI_API_KEY. For a local model, use --provider ollama, or --base-url URL --model NAME. The providers are: { $known }.
which-provider = Keys are set for several providers. Name one with --provider: { $known }.
unknown-provider = There is no provider "{ $name }". Use --base-url, or one of: { $known }.
unknown-api = There is no API "{ $name }". Use one of: { $known }.
bad-url = The base URL must begin with http:// or https:// and name a host, as in http://127.0.0.1:8080/v1.
login-in-url = The base URL holds a user name or a password. Take that out, and put the key in { $variable }.
in-variable = { $variable } cannot be used. { $words }
no-key = { $provider } needs an API key. Set { $variable }, and start didcall again.
odd-key = { $variable } holds a space or a character that no key has. Copy the key again.

no-model = Name a model of { $provider } with --model. { $offer }
unknown-model = { $provider } has no model "{ $model }". { $offer }
offers = { $count ->
        [0] It offers none yet, so download or enable one first.
       *[other] It offers: { $names }
    }
no-list = { $url } did not list its models. Name one with --model, and check the base URL.

wants-key = { $provider } wants an API key ({ $error }). Set { $variable }, and start didcall again.
key-refused = { $provider } refused the key in { $variable } ({ $error }). Check that the key is current, and that it is for { $url } and this model.
balance = The account at { $provider } is out of credit ({ $error }). Top it up, or use another provider.
rate = { $provider } is limiting requests ({ $error }). Wait and try again, or raise the account's limit.
rate-wait = { $provider } is limiting requests ({ $error }). Try again in { $wait }, or raise the account's limit.
context = The conversation does not fit the context of { $model } ({ $error }). Start a new one, or switch off some servers. For a local model, raise the context size.
no-tools = { $model } cannot call tools as it is served ({ $error }). Choose a model that can, or turn on its server's tool parser.
not-found = { $url } did not find what was asked for ({ $error }). Check the model's name, the API, and whether the base URL needs /v1 at its end.
redirect = { $url } redirects to "{ $location }". didcall does not follow, so that the key goes nowhere else. Correct the base URL.
provider-failed = { $provider } failed ({ $error }). Try again later, or use another model.
refused = { $provider } refused the request ({ $error }). Change what that names, or use another model.
unreachable = { $url } could not be reached ({ $error }). Check the network. Behind a proxy, set HTTPS_PROXY.
not-running = { $url } could not be reached ({ $error }). Start the model's server, or correct the base URL.
unreadable = { $url } did not answer as a model does ({ $error }). Check the base URL, and name its API with --api.
silent = { $model } sent nothing for { $patience }, so didcall hung up. Try again, or use a faster model.
cut = The reply of { $model } was cut before its end, and none of its calls was run. Try again. If it recurs, look for a timeout in a gateway on the way.
malformed-call = { $model } wrote a call that { $provider } could not read ({ $error }). Nothing was run. Try again, or use another model.
