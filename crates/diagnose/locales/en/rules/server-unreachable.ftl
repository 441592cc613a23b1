title = The server could not be reached
about = The connection was refused, or failed at DNS, the network or TLS, so the request never left. It is only a note if the same host connected later.
remedy = Check that the server runs and listens on that host and port.
message = { $server } could not be reached at { $url }: { $error }
fix = Check that the server is running and listening on that port. One that listens on 127.0.0.1 is not found at ::1, nor from outside its container.
fix-certificate = Add the certificate's issuer to the system's trust store, or name it in SSL_CERT_FILE for didcall proxy. Check that the URL has the certificate's host name.
fix-network = Check the URL's scheme and host name, the network, and HTTPS_PROXY if you need a proxy.
