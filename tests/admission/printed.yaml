apiVersion: example.com/v1
keys:
  a-b: 1
  a_b: 1
  a2: 1
  a10: 1
  aB: 1
  ab: 1
  f:x: 1
  ? kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
  : 1
  "true": 1
kind: Sample
metadata:
  labels:
    a: b
  name: printed-by-kubectl
shapes:
- {}
- []
- null
- - - 1
    - 2
  - a:
    - b: 1.5
texts:
- ""
- "y"
- "1"
- "0x1f"
- "1e3"
- "1:30"
- 25%
- "2024-01-02"
- "2024-01-02T10:00:00Z"
- 'a: b'
- a:b
- '- a'
- -a
- '*'
- ' a'
- it's
- '''a'''
- é
- "\U0001F600"
- "a\tb"
- |-
  a
  b
- |
  a
- |+
  a

- |2-
   a
  b
- "a \nb"
- the quick brown fox jumps over the lazy dog the quick brown fox jumps over the lazy
  dog the quick brown fox jumps over the lazy dog
- '0/3: the quick brown fox jumps over the lazy dog the quick brown fox jumps over
  the lazy dog the quick brown fox jumps over the lazy dog '
- "\tthe  quick  brown  fox  jumps  over  the  lazy  dog  the  quick  brown  fox  jumps
  \ over  the  lazy  dog  the  quick  brown  fox  jumps  over  the  lazy  dog  "
