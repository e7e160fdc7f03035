/** The worker, which runs Python for the whole visit. */

import { bootPython } from "../../runtime/boot.js";
// Named here, it is fetched alongside the modules that import it, and not a round trip later.
import "../../runtime/download.js";
import { serve } from "./serving.js";

// A message to oneself comes round at once, where a chain of timers is slowed to 4 ms each.
const { port1, port2 } = new MessageChannel();

const receive = serve(
  bootPython,
  (message) => self.postMessage(message),
  (task) => {
    port1.onmessage = task;
    port2.postMessage(null);
  },
);
self.onmessage = ({ data }) => receive(data);
