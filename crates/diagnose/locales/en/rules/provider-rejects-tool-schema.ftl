title = The provider refuses a tool's schema
about = Each provider takes its own subset of JSON Schema, and one tool outside it fails the whole request. It is the server's fault if the schema has a plain mistake, such as an array without items or a required name that is no property. Otherwise the host should have adapted it.
remedy = Change the keyword that the provider names, or switch that tool off. A host should adapt schemas to each provider.
message = The provider refused the whole request because of the schema of { $tool }: { $error }
fix = Have the host drop or rewrite that keyword for this provider, or change it in the schema of { $tool }. Until then, switch that tool off.
fix-faulty = Correct the schema of { $tool } on { $server }: give each array its items, and require only names that are properties. Until then, switch that tool off.
message-unnamed = The provider refused the whole request because of a tool's schema, and does not say whose: { $error }
fix-unnamed = Switch off half of the tools at a time to find it, then change the keyword that the provider names.
