tern_scene: 1
entities:
  - SpacePart:
      title: Lander cabin
      dry_mass: 1800
      height: 2.2
      radius: 1.5
      drag_area: 2.1
      toughness: 8
    SpaceHelm: {torque: 15000}
    TernModel: {asset: part-models/lander-cabin}
    TernCollider: {shape: cylinder, radius: 1.5, length: 2.2}
