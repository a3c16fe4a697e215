# Both hooks run the `berth` on PATH, with the `args` that you give them. Neither takes the names of the files that
# changed, since a template or a patch means nothing by itself.
- id: berth-check
  name: berth check
  description: Applies a change to a snapshot of a cluster, and fails if the cluster gets worse.
  entry: berth check
  language: system
  pass_filenames: false
  files: \.(ya?ml|json|tpl)$
- id: berth-lint
  name: berth lint
  description: Finds placement rules that do not do what they seem to. It needs no cluster.
  entry: berth lint
  language: system
  pass_filenames: false
  files: \.(ya?ml|json|tpl)$
