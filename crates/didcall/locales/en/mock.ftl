port-on-stdio = A mock on stdio has no port. Leave out --port, or use --transport http.
no-session-on-stdio = Stdio has no session to lose. Add --transport http or --transport sse.
busy-port = { $address } is in use, perhaps by this server's didcall proxy. Stop that, or choose a port with --port.
