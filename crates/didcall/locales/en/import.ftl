imported = Imported { $file } ({ $format }): { $names }
grown = Imported what is new in { $file } ({ $format }): { $names }
known = The store already has all of { $file } ({ $format }): { $names }
next = For the verdict:
