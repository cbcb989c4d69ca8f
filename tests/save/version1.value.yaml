tern_value: 1
version: 0
value:
  paint: 3
  hp: 40
  name: Gull
types:
  Vessel: [paint, hp, name]
