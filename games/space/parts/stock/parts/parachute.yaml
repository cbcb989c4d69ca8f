tern_scene: 1
entities:
  - SpacePart:
      title: Parachute
      dry_mass: 100
      height: 0.5
      radius: 0.45
      drag_area: 0.1
      toughness: 12
    SpaceParachute: {drag_area: 650}
    TernModel: {asset: part-models/parachute}
    TernCollider: {shape: cylinder, radius: 0.45, length: 0.5}
