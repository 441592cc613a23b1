disabled = { $variable } turns exporting off, so nothing is sent.
no-endpoint = Name a collector with --endpoint URL, or set OTEL_EXPORTER_OTLP_ENDPOINT.
bad-url = { $variable } must be an HTTP or HTTPS URL, such as http://localhost:4318.
bad-pairs = { $variable } must look like name=value,name=value, with special characters percent-encoded.
bad-number = { $variable } must be a whole number.
bad-choice = { $variable } must be one of: { $choices }.
no-grpc = { $variable } asks for gRPC, which didcall does not speak. Set it to http/protobuf, and use the collector's HTTP port, usually 4318.

cannot-send = The request could not be made: { $error }
too-slow = No answer came within { $time }. Allow more with OTEL_EXPORTER_OTLP_TIMEOUT.
too-large = The collector says that it is too large.
status = The collector answered with HTTP { $status }. { $message }
status-unauthorized = The collector answered with HTTP { $status }. Check the key in OTEL_EXPORTER_OTLP_HEADERS, which goes only to the host of OTEL_EXPORTER_OTLP_ENDPOINT if that is set. { $message }
status-misplaced = The collector answered with HTTP { $status }. Check the URL: its path usually ends in /v1/traces.
status-unreadable = The collector answered with HTTP { $status }. Try another OTEL_EXPORTER_OTLP_PROTOCOL or OTEL_EXPORTER_OTLP_COMPRESSION.
web-page = The answer is a web page, so this is no OTLP endpoint. Check the port and the path.
see-above = The reasons are above.

span-dropped = The span { $id } ({ $name }) is left out, since the collector takes others and refuses it. { $reason }
partly-accepted = The collector did not keep { $count } { $count ->
        [one] span
       *[other] spans
    } of a batch. { $message }
sent = Sent { $total } { $total ->
        [one] span
       *[other] spans
    } to { $endpoint }.
not-all-sent = { $endpoint } lacks { $count } of { $total } spans. { $reason }
unsettled = { $count } { $count ->
        [one] span was
       *[other] spans were
    } held back, since the verdict may still change. Export again later, or use --follow.

following = Sending calls to { $endpoint } as their verdicts settle.
standing-by = Another didcall is sending this store to { $endpoint }. This one takes over when it stops.
holding = Spans are waiting for { $endpoint }, and will be sent again. { $reason }
recovered = { $endpoint } takes spans again.
store-unusable = Cannot follow the store { $store }: { $error }
cursor-unreadable = Cannot read { $path }, so spans that were sent before will be sent again: { $error }
cursor-unsaved = Cannot write { $path }, so a restart will send some spans again: { $error }
