# A metre across, with its grass at the entity's height. Scale x and z for its size.
entities:
  - name: island
    children:
      - name: grass
        TernTransform: {position: [0, -0.2, 0], scale: [1, 0.4, 1]}
        TernModel: {asset: TERN_CUBE, tint: "#74b84e"}
        TernCollider:
      - name: rock
        TernTransform: {position: [0, -6.4, 0], scale: [0.94, 12, 0.94]}
        TernModel: {asset: TERN_CUBE, tint: "#b08d68"}
        TernCollider:
