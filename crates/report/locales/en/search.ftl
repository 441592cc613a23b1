# Where in a call a search found its phrase
id = the call's id
tool = the tool's name
server = the server's name
model = the model's name
emitted = the model called
sent = the host sent
answer = the server answered
told = the host told the model
log = the server's log
model-words = the model wrote
user = the user wrote
