// Imported before a server that would listen on every interface, to keep it on loopback.
import dns from "node:dns";
import { Server } from "node:net";

const { listen } = Server.prototype;
const { lookup } = dns;

Server.prototype.listen = function (port, ...rest) {
  // Naming a host would make this asynchronous, and some callers read their port at once.
  dns.lookup = (address, options, done) =>
    options.all ? done(null, [{ address, family: 4 }]) : (done ?? options)(null, address, 4);
  try {
    const callbacks = rest.filter((it) => typeof it === "function");
    return listen.call(this, Number(port), "127.0.0.1", ...callbacks);
  } finally {
    dns.lookup = lookup;
  }
};
