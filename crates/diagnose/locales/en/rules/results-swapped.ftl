title = The results of two calls were swapped
about = Two calls of one reply, or of nearby replies, got different answers, and the result that the model was given for one holds the other's.
remedy = Pair results with calls by id, not by name or by the order in which they finish.
message = The host gave the model the result of another call ({ $other }) for { $tool }: it was told "{ $told }", and the answer was "{ $own }".
fix = In the host, keep each call's id with its pending request, and pair results by that id, not by tool name or finishing order.
