title = The result was cut short without notice
about = The model was given the start, or the start and the end, of a result, with nothing to show that the rest is missing. It then answers as if it had seen everything. A cut that is marked is fine.
remedy = Raise the limit or page the output, and always mark a cut.
message = The host gave the model { $given } of the { $whole } characters that { $tool } returned, with no notice of the cut.
fix = Have the host mark the cut, or raise its limit. Better still, let { $tool } page or filter its output.
