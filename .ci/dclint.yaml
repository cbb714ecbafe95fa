rules:
  # These two want alphabetical anchors and merges last, but an anchor must come before its use.
  top-level-properties-order: 0
  service-keys-order: 0
