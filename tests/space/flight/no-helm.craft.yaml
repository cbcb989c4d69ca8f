tern_craft: 1
name: Barrel
parts: [tank-1.5m-medium]
