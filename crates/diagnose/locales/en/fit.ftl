refused = refused
lost = lost
risky = may be refused
altered = altered

name-characters = a character in the name that is not allowed
name-start = a name that starts with neither a letter nor _
name-length = a name of more than { $most } characters
tool-count = more than { $most } tools
root-keyword = { $example } at the root of the schema
keyword = keywords such as { $example }
parameter-name = the parameter name "{ $example }"
array-without-items = an array with no items in "{ $example }"
beside-reference = { $example } beside a $ref
recursive = a recursive schema
renamed = renamed, as in { $example }
prefixed-length = more than { $most } characters as { $example }
merged = it gets the same name as { $example }

fix-name = Use only ASCII letters, digits, _ and - in a tool's name, and well under 64 of them, since hosts add a prefix. Some hosts mend a name, but many pass it on as it is.
fix-count = List fewer tools: merge some, or let users turn on only the groups that they need.
fix-root = Make the root a plain object. Move the choice into one of its properties, or check it in the tool's code.
fix-schema = Write the schema out with plain types.
fix-parameter = Rename the parameter, with at most 64 ASCII letters, digits, _, . and -.
fix-items = Give the array an items schema. An empty one will do.
fix-merged = Make the two names short, and different in their letters or digits.
