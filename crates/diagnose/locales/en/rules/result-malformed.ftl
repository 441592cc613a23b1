title = The result is malformed
about = A tool's result must have a content array of blocks with a known type, and a text block's text must be a string. Hosts refuse anything else, or pass on nothing, although the tool has run.
remedy = Return a content array of valid blocks.
message = { $tool } ran, but { $flaw ->
        [no-content] its result has no content
        [no-array] the content of its result is not an array
        [no-type] block { $block } of its result has no known type
       *[no-text] the text in block { $block } of its result is not a string
    }, so hosts refuse it or pass on nothing.
fix = Have { $tool } return {"{"}"content": [{"{"}"type": "text", "text": "…"{"}]}"}, with any data turned into a string. The tool has run, so do not just try again.
