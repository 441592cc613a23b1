title = Part of the result was dropped
about = The result has several blocks, and some appear nowhere in the model's next request, with no notice in their place. Usually the host keeps only the first block, or only text. Blocks that are meant for the user alone may be left out.
remedy = Forward every block, or tell the model what was left out.
message = The host dropped { $lost } of the { $count } blocks in the result of { $tool } (the first is of type { $kind }), and did not tell the model.
fix = In the host, pass on every block of content, not just content[0] or the text ones. Until then, have { $tool } put everything in one text block.
