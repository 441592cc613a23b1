"""Stands in for a browser whose user approves: follows a URL's redirects."""

import sys
import urllib.request

urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[1]).read()
