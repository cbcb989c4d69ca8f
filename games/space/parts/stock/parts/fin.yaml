tern_scene: 1
entities:
  - SpacePart:
      title: Fin
      dry_mass: 50
      height: 2.6
      radius: 1.5
      mounting: side
      toughness: 8
    SpaceFin: {area: 2.5, center: [0.65, -0.3, 0]}
    TernModel: {asset: part-models/fin}
    TernCollider:
      shape: hull
      points: [
        [0.02, 1.3, 0.05], [0.02, -1, 0.05], [1.5, -1.3, 0.05], [1.5, -0.3, 0.05],
        [0.02, 1.3, -0.05], [0.02, -1, -0.05], [1.5, -1.3, -0.05], [1.5, -0.3, -0.05]]
