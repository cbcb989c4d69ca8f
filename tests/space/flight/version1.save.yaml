tern_save: 1
version: 0
game: Tern Space
resources:
  SpacePilot: {craft: e1, warp: 0, warp_until: 0, stop: SPACE_WARP_FREE, stop_tick: 0, step: 1, crash_tick: 0}
  SpaceChosen: {design: {name: "", count: 0, pieces: []}}
  TernOrigin: {position: [0, 0, 0], velocity: [0, 0, 0]}
  TernScenarioState: {running: lander, next: "", pending: false}
  TernTime: {tick: 10, seconds: 0.16666666666666666, seed: 0, dt: 0.016666668}
  TernInput: {count: 0, slots: []}
  TernFog: {color: [0, 0, 0, 0], density: 0, start: 0, end: 0, thickness: 0, height: 0}
  SpaceUniverse: {now: 10, body_count: 3, bodies: [{name: Sun, parent: 0, mu: 1.32712440018e+20, shape: {landscape: SPACE_LANDSCAPE_NONE, radius: 695700000, relief: 0, seed: 6238072747940578789}, air: {density: 0, scale_height: 0, height: 0}, color: [255, 244, 224, 255], spin: 2.865e-6, turn: 0, influence: 0, orbit: {state: {position: [0, 0, 0], velocity: [0, 0, 0]}, epoch: 0, mu: 0}, state: {position: [0, 0, 0], velocity: [0, 0, 0]}, pose: {position: [110768919597.8021, 26466777333.820892, -97122811127.07552], rotation: [-0.6662775819298867, -0.6258970590657975, 0.2775487503936316, -0.29545515129268307]}, last_pose: {position: [110768923300.99648, 26466774386.442352, -97122807684.19772], rotation: [-0.6662775808883649, -0.6258970601745143, 0.27754875088528275, -0.295455150830829]}}, {name: Earth, parent: 0, mu: 398600441800000, shape: {landscape: SPACE_LANDSCAPE_CONTINENTS, radius: 6378137, relief: 9000, seed: 15839785061582574730}, air: {density: 1.225, scale_height: 8500, height: 140000}, color: [79, 134, 214, 255], spin: 0.00007292115, turn: 0, influence: 924646795.1046451, orbit: {state: {position: [-96159657721.449, -105141611939.64114, -45586013025.94474], velocity: [22816.431932064097, -17565.338049787468, -7615.764247578904]}, epoch: 0, mu: 1.3271283861844181e+20}, state: {position: [-96159653918.7103, -105141614867.19742, -45586014295.23876], velocity: [22816.43256736336, -17565.337355146985, -7615.763946405187]}, pose: {position: [-171622215.5297786, 229479194.70694077, -255255740.88065907], rotation: [-0.6662812359133872, -0.6258931693182797, 0.27754702551803545, -0.29545677162072237]}, last_pose: {position: [-171622215.52977884, 229479194.70694107, -255255740.88065946], rotation: [-0.666280869474543, -0.6258935594027137, 0.2775471984976743, -0.29545660912652005]}}, {name: Moon, parent: 1, mu: 4902800000000, shape: {landscape: SPACE_LANDSCAPE_CRATERS, radius: 1737400, relief: 9000, seed: 2185194620014831856}, air: {density: 0, scale_height: 0, height: 0}, color: [170, 168, 164, 255], spin: 2.6653143996911687e-6, turn: -0.5235987755982987, influence: 66182922.330680676, orbit: {state: {position: [-332900165.21473825, 192199999.99999997, 0], velocity: [-512.2734276206426, -887.283604006411, 0]}, epoch: 0, mu: 403503241800000}, state: {position: [-332900250.59361, 192199852.11938033, 0], velocity: [-512.2730334722976, -887.2838315679473, 0]}, pose: {position: [-583224.7754457346, -1632564.9321620022, -115822.0160160705], rotation: [-0.4815806317737227, -0.7770154694920646, 0.34456092974127916, -0.21355285286381437]}, last_pose: {position: [-583224.7754457346, -1632564.9321620022, -115822.0160160705], rotation: [-0.4815806317737227, -0.7770154694920646, 0.34456092974127916, -0.21355285286381437]}}, {name: "", parent: 0, mu: 0, shape: {landscape: SPACE_LANDSCAPE_NONE, radius: 0, relief: 0, seed: 0}, air: {density: 0, scale_height: 0, height: 0}, color: [0, 0, 0, 0], spin: 0, turn: 0, influence: 0, orbit: {state: {position: [0, 0, 0], velocity: [0, 0, 0]}, epoch: 0, mu: 0}, state: {position: [0, 0, 0], velocity: [0, 0, 0]}, pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}, last_pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}}, {name: "", parent: 0, mu: 0, shape: {landscape: SPACE_LANDSCAPE_NONE, radius: 0, relief: 0, seed: 0}, air: {density: 0, scale_height: 0, height: 0}, color: [0, 0, 0, 0], spin: 0, turn: 0, influence: 0, orbit: {state: {position: [0, 0, 0], velocity: [0, 0, 0]}, epoch: 0, mu: 0}, state: {position: [0, 0, 0], velocity: [0, 0, 0]}, pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}, last_pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}}, {name: "", parent: 0, mu: 0, shape: {landscape: SPACE_LANDSCAPE_NONE, radius: 0, relief: 0, seed: 0}, air: {density: 0, scale_height: 0, height: 0}, color: [0, 0, 0, 0], spin: 0, turn: 0, influence: 0, orbit: {state: {position: [0, 0, 0], velocity: [0, 0, 0]}, epoch: 0, mu: 0}, state: {position: [0, 0, 0], velocity: [0, 0, 0]}, pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}, last_pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}}, {name: "", parent: 0, mu: 0, shape: {landscape: SPACE_LANDSCAPE_NONE, radius: 0, relief: 0, seed: 0}, air: {density: 0, scale_height: 0, height: 0}, color: [0, 0, 0, 0], spin: 0, turn: 0, influence: 0, orbit: {state: {position: [0, 0, 0], velocity: [0, 0, 0]}, epoch: 0, mu: 0}, state: {position: [0, 0, 0], velocity: [0, 0, 0]}, pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}, last_pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}}, {name: "", parent: 0, mu: 0, shape: {landscape: SPACE_LANDSCAPE_NONE, radius: 0, relief: 0, seed: 0}, air: {density: 0, scale_height: 0, height: 0}, color: [0, 0, 0, 0], spin: 0, turn: 0, influence: 0, orbit: {state: {position: [0, 0, 0], velocity: [0, 0, 0]}, epoch: 0, mu: 0}, state: {position: [0, 0, 0], velocity: [0, 0, 0]}, pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}, last_pose: {position: [0, 0, 0], rotation: [0, 0, 0, 0]}}], frame: {body: 2, grounded: true, orbit: {state: {position: [1044619.8913824117, 519012.36719641293, -1287722.6335814898], velocity: [-18.519367465899528, 22.185961734160557, 7.411441807815577]}, epoch: 0, mu: 4902800000000}, state: {position: [1044619.6608276367, 519012.8312368393, -1287722.6335811615], velocity: [-1.3833323727200302, 2.7842398242044046, 0]}, rotation: [0.6662774324969449, 0.6258972181395523, -0.27754882093354105, -0.2954550850279105]}, tree: {spaces: [{parent: 0, precision: 16, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 1], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 20, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 2.387499999999977e-7, 0.9999999999999715], velocity: [0, 0, 0], spin: [0, 0, 2.865e-6]}, {parent: 0, precision: 20, origin: {x: -6301919079216598, y: -6890560871936650, z: -2987525032852768}, rotation: [0, 0, 0, 1], velocity: [22816.43256736336, -17565.337355146985, -7615.763946405187], spin: [0, 0, 0]}, {parent: 2, precision: 20, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 6.0767624999626e-6, 0.9999999999815364], velocity: [0, 0, 0], spin: [0, 0, 0.00007292115]}, {parent: 2, precision: 20, origin: {x: -349071213166445, y: 201536152135931, z: 0}, rotation: [0, 0, 0, 1], velocity: [-512.2730334722976, -887.2838315679473, 0], spin: [0, 0, 0]}, {parent: 4, precision: 20, origin: {x: 0, y: 0, z: 0}, rotation: [-0, -0, -0.2588188305611798, 0.9659258837752218], velocity: [0, 0, 0], spin: [0, 0, 2.6653143996911687e-6]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 0, precision: 0, origin: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, {parent: 5, precision: 20, origin: {x: 676500529100, y: 1018993406705, z: -1350275048230}, rotation: [0.4815806317737227, 0.7770154694920646, -0.34456092974127916, -0.21355285286381437], velocity: [0, 0, 0], spin: [0, 0, 0]}]}, n_body: false}
  TernSky: {image: null, rotation: 0, intensity: 1, clouds: 0.4, ground: [0, 0, 0, 0]}
  TernAmbient: {sky: [0, 0, 0, 0], ground: [0, 0, 0, 0], intensity: 1}
entities:
  - id: e23
    SpaceBallast: {share: 1}
    SpaceFitting: {craft: e1, part: e23, position: [0, -1.85, 0], rotation: [0, 0, 0, 1]}
    SpacePart: {title: Lander tank, dry_mass: 500, height: 1.5, radius: 1.5, mounting: SPACE_MOUNT_STACK, drag_area: 2.1, toughness: 8, mount: e2, stage: 0}
    SpaceTank: {capacity: 6500, fuel: 6500, draw: {link: 13}, level: {link: 30}}
    TernCollider: {shape: TERN_SHAPE_CYLINDER, size: [1, 1, 1], radius: 1.5, length: 1.5, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 7000, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/tank-lander, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [0, -1.85, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e1
    SpaceAirflow: {drag_area: 2.1, side_area: 70.979996, chute_area: 0, density: 0, velocity: [25.000004, -10.2436, -0.0000117618765], spin: [8.4332346e-13, 1.9753818e-6, 1.7893485e-6]}
    SpaceControls: {throttle: 0, stick: [0, 0, -0], shift: [0, 0, 0], hold: SPACE_HOLD_STEADY, rcs: false, stage: false}
    SpaceCraft: {name: Lander, stage: 1, parts: 15, crewed: true, mass: 9400, center: [-1.4901161e-8, -1.5604947, 7.450581e-9], inertia: [14944.756, 12125.252, 14944.756], lower: [-2.8043861, -4.75, -2.804386], upper: [2.8043854, 1.1, 2.8043857], thrust: 0, full_thrust: 45000, pressure: 0, felt: [0, 0, 0]}
    SpaceFlight: {regime: SPACE_REGIME_RIGID, body: 2, state: {position: [1044616.7838497162, 519016.05443573, -1287721.3724889755], velocity: [-18.68211140781867, 22.10510105095605, 7.61205358094618]}, orbit: {state: {position: [1044616.7838497162, 519016.05443573, -1287721.3724889755], velocity: [-18.68211140781867, 22.10510105095605, 7.61205358094618]}, epoch: 10, mu: 4902800000000}, attitude: [0.4815804529932841, 0.7770155805272339, -0.3445609774919676, -0.21355277498194425], spin: [-1.0916468708049145e-12, 4.1002150094137613e-13, -7.601049289632364e-14], site: {point: {x: 0, y: 0, z: 0}, rotation: [0, 0, 0, 0], velocity: [0, 0, 0], spin: [0, 0, 0]}, height: 1498.4181744515026, resting: 0, touchdown: 0, at_sea: false, clamped: false}
    SpaceJolt: {velocity: [-0.009084702, -0.025432587, -0.0018053055], spin: [0, 0, 0]}
    SpaceManeuver: {moment: 0, plan: [0, 0, 0], left: [0, 0, 0], body: 0, energy: 0}
    SpaceNeedsGround: {radius: 7.188026}
    SpaceSteering: {wheels: 15000, authority: [15000, 15000, 15000], held: [0, -0.19182223, -0.1737571, 0.9659258], holding: true}
    SpaceWiring:
      links:
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 1, feed: 0, flow: 0}
        - {value: 0, feed: 0, flow: 0}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 6500, feed: 1, flow: 0}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 0.3641843617778316}
        - {value: 0, feed: 1, flow: 14.339759245002117}
      feeds:
        - {share: {link: 12}, draw: {link: 13}}
    TernBody: {motion: TERN_MOTION_DYNAMIC, velocity: [18.203058, -18.042318, 8.579639], angular_velocity: [3.410605e-13, 1.9753816e-6, 1.7893487e-6], force: [0, 0, 0], torque: [0, 0, 0], gravity: [-0.5450581, -1.5259359, -0.10834085], gravity_scale: 0, damping: 0, angular_damping: 0, locks: 0, continuous: true, gyroscopic: true, never_sleeps: true, asleep: false, teleport: false}
    TernHidden: {}
    TernTransform: {position: [3.5610914, -1.5311731, 1.5346469], rotation: [0, -0.19182223, -0.1737571, 0.9659258], scale: [1, 1, 1]}
    feature(over_moon): {}
    disabled: [SpaceManeuver, TernHidden]
  - id: e4
    SpaceFitting: {craft: e1, part: e3, position: [1.6800001, -0.70000005, 0], rotation: [0, 0, 0, 1]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 14}, share: {link: 12}}
    TernParent: {entity: e3}
    TernTransform: {position: [0.18, -0.3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e5
    SpaceFitting: {craft: e1, part: e3, position: [1.6800001, -0.099999994, 0], rotation: [1, 0, 0, -4.371139e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 15}, share: {link: 12}}
    TernParent: {entity: e3}
    TernTransform: {position: [0.18, 0.3, 0], rotation: [1, 0, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e6
    SpaceFitting: {craft: e1, part: e3, position: [1.6800001, -0.4, -0.3], rotation: [0.70710677, 0, 0, 0.70710677]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 16}, share: {link: 12}}
    TernParent: {entity: e3}
    TernTransform: {position: [0.18, 0, -0.3], rotation: [0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e7
    SpaceFitting: {craft: e1, part: e3, position: [1.6800001, -0.4, 0.3], rotation: [-0.70710677, 0, -0, 0.70710677]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 17}, share: {link: 12}}
    TernParent: {entity: e3}
    TernTransform: {position: [0.18, 0, 0.3], rotation: [-0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e9
    SpaceFitting: {craft: e1, part: e8, position: [9.775162e-8, -0.70000005, -1.68], rotation: [0, 0.70710677, 0, 0.70710677]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 18}, share: {link: 12}}
    TernParent: {entity: e8}
    TernTransform: {position: [0.18, -0.3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e10
    SpaceFitting: {craft: e1, part: e8, position: [9.775162e-8, -0.099999994, -1.68], rotation: [-0.70710677, 3.090862e-8, 0.70710677, 3.0908616e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 19}, share: {link: 12}}
    TernParent: {entity: e8}
    TernTransform: {position: [0.18, 0.3, 0], rotation: [1, 0, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e11
    SpaceFitting: {craft: e1, part: e8, position: [-0.29999995, -0.4, -1.6799998], rotation: [0.49999994, 0.50000006, -0.5, 0.5]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 20}, share: {link: 12}}
    TernParent: {entity: e8}
    TernTransform: {position: [0.18, 0, -0.3], rotation: [0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e12
    SpaceFitting: {craft: e1, part: e8, position: [0.30000013, -0.4, -1.68], rotation: [-0.49999994, 0.50000006, 0.5, 0.5]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 21}, share: {link: 12}}
    TernParent: {entity: e8}
    TernTransform: {position: [0.18, 0, 0.3], rotation: [-0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e14
    SpaceFitting: {craft: e1, part: e13, position: [-1.6800001, -0.70000005, 1.4687026e-7], rotation: [0, 1, 0, -4.371139e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 22}, share: {link: 12}}
    TernParent: {entity: e13}
    TernTransform: {position: [0.18, -0.3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e15
    SpaceFitting: {craft: e1, part: e13, position: [-1.6800001, -0.099999994, 1.4687026e-7], rotation: [4.371139e-8, 4.371139e-8, 1, -1.9106855e-15]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 23}, share: {link: 12}}
    TernParent: {entity: e13}
    TernTransform: {position: [0.18, 0.3, 0], rotation: [1, 0, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e16
    SpaceFitting: {craft: e1, part: e13, position: [-1.68, -0.4, 0.30000016], rotation: [-3.090862e-8, 0.70710677, -0.70710677, -3.090862e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 24}, share: {link: 12}}
    TernParent: {entity: e13}
    TernTransform: {position: [0.18, 0, -0.3], rotation: [0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e17
    SpaceFitting: {craft: e1, part: e13, position: [-1.6800001, -0.4, -0.29999986], rotation: [3.090862e-8, 0.70710677, 0.70710677, -3.090862e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 25}, share: {link: 12}}
    TernParent: {entity: e13}
    TernTransform: {position: [0.18, 0, 0.3], rotation: [-0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e19
    SpaceFitting: {craft: e1, part: e18, position: [9.775162e-8, -0.70000005, 1.68], rotation: [0, 0.70710677, 0, -0.70710677]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 26}, share: {link: 12}}
    TernParent: {entity: e18}
    TernTransform: {position: [0.18, -0.3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e20
    SpaceFitting: {craft: e1, part: e18, position: [9.775162e-8, -0.099999994, 1.68], rotation: [0.70710677, 3.090862e-8, 0.70710677, -3.0908616e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 27}, share: {link: 12}}
    TernParent: {entity: e18}
    TernTransform: {position: [0.18, 0.3, 0], rotation: [1, 0, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e21
    SpaceFitting: {craft: e1, part: e18, position: [0.30000013, -0.4, 1.68], rotation: [-0.49999994, 0.50000006, -0.5, -0.5]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 28}, share: {link: 12}}
    TernParent: {entity: e18}
    TernTransform: {position: [0.18, 0, -0.3], rotation: [0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e22
    SpaceFitting: {craft: e1, part: e18, position: [-0.29999995, -0.4, 1.6799998], rotation: [0.49999994, 0.50000006, 0.5, -0.5]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 29}, share: {link: 12}}
    TernParent: {entity: e18}
    TernTransform: {position: [0.18, 0, 0.3], rotation: [-0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e25
    SpaceFitting: {craft: e1, part: e24, position: [1.6800001, -2.45, 0], rotation: [0, 0, 0, 1]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 31}, share: {link: 12}}
    TernParent: {entity: e24}
    TernTransform: {position: [0.18, -0.3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e26
    SpaceFitting: {craft: e1, part: e24, position: [1.6800001, -1.8500001, 0], rotation: [1, 0, 0, -4.371139e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 32}, share: {link: 12}}
    TernParent: {entity: e24}
    TernTransform: {position: [0.18, 0.3, 0], rotation: [1, 0, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e27
    SpaceFitting: {craft: e1, part: e24, position: [1.6800001, -2.15, -0.3], rotation: [0.70710677, 0, 0, 0.70710677]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 33}, share: {link: 12}}
    TernParent: {entity: e24}
    TernTransform: {position: [0.18, 0, -0.3], rotation: [0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e28
    SpaceFitting: {craft: e1, part: e24, position: [1.6800001, -2.15, 0.3], rotation: [-0.70710677, 0, -0, 0.70710677]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 34}, share: {link: 12}}
    TernParent: {entity: e24}
    TernTransform: {position: [0.18, 0, 0.3], rotation: [-0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e30
    SpaceFitting: {craft: e1, part: e29, position: [9.775162e-8, -2.45, -1.68], rotation: [0, 0.70710677, 0, 0.70710677]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 35}, share: {link: 12}}
    TernParent: {entity: e29}
    TernTransform: {position: [0.18, -0.3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e31
    SpaceFitting: {craft: e1, part: e29, position: [9.775162e-8, -1.8500001, -1.68], rotation: [-0.70710677, 3.090862e-8, 0.70710677, 3.0908616e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 36}, share: {link: 12}}
    TernParent: {entity: e29}
    TernTransform: {position: [0.18, 0.3, 0], rotation: [1, 0, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e32
    SpaceFitting: {craft: e1, part: e29, position: [-0.29999995, -2.15, -1.6799998], rotation: [0.49999994, 0.50000006, -0.5, 0.5]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 37}, share: {link: 12}}
    TernParent: {entity: e29}
    TernTransform: {position: [0.18, 0, -0.3], rotation: [0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e33
    SpaceFitting: {craft: e1, part: e29, position: [0.30000013, -2.15, -1.68], rotation: [-0.49999994, 0.50000006, 0.5, 0.5]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 38}, share: {link: 12}}
    TernParent: {entity: e29}
    TernTransform: {position: [0.18, 0, 0.3], rotation: [-0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e35
    SpaceFitting: {craft: e1, part: e34, position: [-1.6800001, -2.45, 1.4687026e-7], rotation: [0, 1, 0, -4.371139e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 39}, share: {link: 12}}
    TernParent: {entity: e34}
    TernTransform: {position: [0.18, -0.3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e36
    SpaceFitting: {craft: e1, part: e34, position: [-1.6800001, -1.8500001, 1.4687026e-7], rotation: [4.371139e-8, 4.371139e-8, 1, -1.9106855e-15]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 40}, share: {link: 12}}
    TernParent: {entity: e34}
    TernTransform: {position: [0.18, 0.3, 0], rotation: [1, 0, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e37
    SpaceFitting: {craft: e1, part: e34, position: [-1.68, -2.15, 0.30000016], rotation: [-3.090862e-8, 0.70710677, -0.70710677, -3.090862e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 41}, share: {link: 12}}
    TernParent: {entity: e34}
    TernTransform: {position: [0.18, 0, -0.3], rotation: [0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e38
    SpaceFitting: {craft: e1, part: e34, position: [-1.6800001, -2.15, -0.29999986], rotation: [3.090862e-8, 0.70710677, 0.70710677, -3.090862e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 42}, share: {link: 12}}
    TernParent: {entity: e34}
    TernTransform: {position: [0.18, 0, 0.3], rotation: [-0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e40
    SpaceFitting: {craft: e1, part: e39, position: [9.775162e-8, -2.45, 1.68], rotation: [0, 0.70710677, 0, -0.70710677]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 43}, share: {link: 12}}
    TernParent: {entity: e39}
    TernTransform: {position: [0.18, -0.3, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e41
    SpaceFitting: {craft: e1, part: e39, position: [9.775162e-8, -1.8500001, 1.68], rotation: [0.70710677, 3.090862e-8, 0.70710677, -3.0908616e-8]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 44}, share: {link: 12}}
    TernParent: {entity: e39}
    TernTransform: {position: [0.18, 0.3, 0], rotation: [1, 0, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e42
    SpaceFitting: {craft: e1, part: e39, position: [0.30000013, -2.15, 1.68], rotation: [-0.49999994, 0.50000006, -0.5, -0.5]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 45}, share: {link: 12}}
    TernParent: {entity: e39}
    TernTransform: {position: [0.18, 0, -0.3], rotation: [0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e43
    SpaceFitting: {craft: e1, part: e39, position: [-0.29999995, -2.15, 1.6799998], rotation: [0.49999994, 0.50000006, 0.5, -0.5]}
    SpaceRcs: {}
    SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06, output: 0, deflection: [0, 0, 0], valve: {link: 46}, share: {link: 12}}
    TernParent: {entity: e39}
    TernTransform: {position: [0.18, 0, 0.3], rotation: [-0.70710677, 0, 0, 0.70710677], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e2
    SpaceFitting: {craft: e1, part: e2, position: [0, 0, 0], rotation: [0, 0, 0, 1]}
    SpaceHelm: {torque: 15000}
    SpacePart: {title: Lander cabin, dry_mass: 1800, height: 2.2, radius: 1.5, mounting: SPACE_MOUNT_STACK, drag_area: 2.1, toughness: 8, mount: null, stage: 0}
    TernCollider: {shape: TERN_SHAPE_CYLINDER, size: [1, 1, 1], radius: 1.5, length: 2.2, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 1800, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/lander-cabin, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e3
    SpaceFitting: {craft: e1, part: e3, position: [1.5, -0.4, 0], rotation: [0, 0, 0, 1]}
    SpacePart: {title: RCS block, dry_mass: 20, height: 0.6, radius: 0.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 8, mount: e2, stage: 0}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [0.28, 0.3, 0.3], radius: 0.5, length: 1, offset: [0.15, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 20, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/rcs-block, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [1.5, -0.4, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e8
    SpaceFitting: {craft: e1, part: e8, position: [1.1920929e-7, -0.4, -1.4999999], rotation: [0, 0.70710677, 0, 0.70710677]}
    SpacePart: {title: RCS block, dry_mass: 20, height: 0.6, radius: 0.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 8, mount: e2, stage: 0}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [0.28, 0.3, 0.3], radius: 0.5, length: 1, offset: [0.15, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 20, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/rcs-block, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [1.1920929e-7, -0.4, -1.4999999], rotation: [0, 0.7071068, 0, 0.7071068], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e13
    SpaceFitting: {craft: e1, part: e13, position: [-1.5, -0.4, 1.3113416e-7], rotation: [0, 1, 0, -4.371139e-8]}
    SpacePart: {title: RCS block, dry_mass: 20, height: 0.6, radius: 0.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 8, mount: e2, stage: 0}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [0.28, 0.3, 0.3], radius: 0.5, length: 1, offset: [0.15, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 20, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/rcs-block, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [-1.5, -0.4, 1.3113416e-7], rotation: [0, 1, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e18
    SpaceFitting: {craft: e1, part: e18, position: [1.1920929e-7, -0.4, 1.4999999], rotation: [0, 0.70710677, 0, -0.70710677]}
    SpacePart: {title: RCS block, dry_mass: 20, height: 0.6, radius: 0.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 8, mount: e2, stage: 0}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [0.28, 0.3, 0.3], radius: 0.5, length: 1, offset: [0.15, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 20, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/rcs-block, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [1.1920929e-7, -0.4, 1.4999999], rotation: [0, 0.7071068, 0, -0.7071068], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e24
    SpaceFitting: {craft: e1, part: e24, position: [1.5, -2.15, 0], rotation: [0, 0, 0, 1]}
    SpacePart: {title: RCS block, dry_mass: 20, height: 0.6, radius: 0.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 8, mount: e23, stage: 0}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [0.28, 0.3, 0.3], radius: 0.5, length: 1, offset: [0.15, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 20, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/rcs-block, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [1.5, -2.15, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e29
    SpaceFitting: {craft: e1, part: e29, position: [1.1920929e-7, -2.15, -1.4999999], rotation: [0, 0.70710677, 0, 0.70710677]}
    SpacePart: {title: RCS block, dry_mass: 20, height: 0.6, radius: 0.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 8, mount: e23, stage: 0}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [0.28, 0.3, 0.3], radius: 0.5, length: 1, offset: [0.15, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 20, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/rcs-block, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [1.1920929e-7, -2.15, -1.4999999], rotation: [0, 0.7071068, 0, 0.7071068], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e34
    SpaceFitting: {craft: e1, part: e34, position: [-1.5, -2.15, 1.3113416e-7], rotation: [0, 1, 0, -4.371139e-8]}
    SpacePart: {title: RCS block, dry_mass: 20, height: 0.6, radius: 0.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 8, mount: e23, stage: 0}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [0.28, 0.3, 0.3], radius: 0.5, length: 1, offset: [0.15, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 20, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/rcs-block, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [-1.5, -2.15, 1.3113416e-7], rotation: [0, 1, 0, -4.371139e-8], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e39
    SpaceFitting: {craft: e1, part: e39, position: [1.1920929e-7, -2.15, 1.4999999], rotation: [0, 0.70710677, 0, -0.70710677]}
    SpacePart: {title: RCS block, dry_mass: 20, height: 0.6, radius: 0.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 8, mount: e23, stage: 0}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [0.28, 0.3, 0.3], radius: 0.5, length: 1, offset: [0.15, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 20, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/rcs-block, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [1.1920929e-7, -2.15, 1.4999999], rotation: [0, 0.7071068, 0, -0.7071068], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e44
    SpaceFitting: {craft: e1, part: e44, position: [1.0606601, -2.05, -1.0606601], rotation: [0, 0.38268352, 0, 0.92387956]}
    SpacePart: {title: Landing leg, dry_mass: 60, height: 3, radius: 2.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 12, mount: e23, stage: 0}
    TernCollider: {shape: TERN_SHAPE_HULL, size: [1, 1, 1], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 60, friction: 2, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [[0.05, 0.3, 0.15], [0.05, 0.3, -0.15], [0.05, -0.35, 0.15], [0.05, -0.35, -0.15], [2.3, -2.7, 0], [2.183, -2.7, 0.283], [1.9, -2.7, 0.4], [1.617, -2.7, 0.283], [1.5, -2.7, 0], [1.617, -2.7, -0.283], [1.9, -2.7, -0.4], [2.183, -2.7, -0.283]], indices: [], heights: []}
    TernModel: {asset: part-models/leg, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [1.0606601, -2.05, -1.0606601], rotation: [0, 0.38268346, 0, 0.9238795], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e45
    SpaceFitting: {craft: e1, part: e45, position: [-1.0606599, -2.05, -1.0606601], rotation: [0, 0.92387956, 0, 0.3826834]}
    SpacePart: {title: Landing leg, dry_mass: 60, height: 3, radius: 2.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 12, mount: e23, stage: 0}
    TernCollider: {shape: TERN_SHAPE_HULL, size: [1, 1, 1], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 60, friction: 2, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [[0.05, 0.3, 0.15], [0.05, 0.3, -0.15], [0.05, -0.35, 0.15], [0.05, -0.35, -0.15], [2.3, -2.7, 0], [2.183, -2.7, 0.283], [1.9, -2.7, 0.4], [1.617, -2.7, 0.283], [1.5, -2.7, 0], [1.617, -2.7, -0.283], [1.9, -2.7, -0.4], [2.183, -2.7, -0.283]], indices: [], heights: []}
    TernModel: {asset: part-models/leg, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [-1.0606599, -2.05, -1.0606601], rotation: [0, 0.9238796, 0, 0.3826835], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e46
    SpaceFitting: {craft: e1, part: e46, position: [-1.0606604, -2.05, 1.0606601], rotation: [0, 0.92387956, 0, -0.38268337]}
    SpacePart: {title: Landing leg, dry_mass: 60, height: 3, radius: 2.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 12, mount: e23, stage: 0}
    TernCollider: {shape: TERN_SHAPE_HULL, size: [1, 1, 1], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 60, friction: 2, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [[0.05, 0.3, 0.15], [0.05, 0.3, -0.15], [0.05, -0.35, 0.15], [0.05, -0.35, -0.15], [2.3, -2.7, 0], [2.183, -2.7, 0.283], [1.9, -2.7, 0.4], [1.617, -2.7, 0.283], [1.5, -2.7, 0], [1.617, -2.7, -0.283], [1.9, -2.7, -0.4], [2.183, -2.7, -0.283]], indices: [], heights: []}
    TernModel: {asset: part-models/leg, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [-1.0606604, -2.05, 1.0606601], rotation: [0, 0.92387956, 0, -0.3826834], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e47
    SpaceFitting: {craft: e1, part: e47, position: [1.0606601, -2.05, 1.0606602], rotation: [0, -0.38268352, -0, 0.92387956]}
    SpacePart: {title: Landing leg, dry_mass: 60, height: 3, radius: 2.3, mounting: SPACE_MOUNT_SIDE, drag_area: 0, toughness: 12, mount: e23, stage: 0}
    TernCollider: {shape: TERN_SHAPE_HULL, size: [1, 1, 1], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 60, friction: 2, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [[0.05, 0.3, 0.15], [0.05, 0.3, -0.15], [0.05, -0.35, 0.15], [0.05, -0.35, -0.15], [2.3, -2.7, 0], [2.183, -2.7, 0.283], [1.9, -2.7, 0.4], [1.617, -2.7, 0.283], [1.5, -2.7, 0], [1.617, -2.7, -0.283], [1.9, -2.7, -0.4], [2.183, -2.7, -0.283]], indices: [], heights: []}
    TernModel: {asset: part-models/leg, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [1.0606601, -2.05, 1.0606602], rotation: [0, 0.3826835, 0, -0.9238795], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e48
    SpaceFitting: {craft: e1, part: e48, position: [0, -3.2, 0], rotation: [0, 0, 0, 1]}
    SpacePart: {title: Lander engine, dry_mass: 200, height: 1.2, radius: 0.75, mounting: SPACE_MOUNT_STACK, drag_area: 0, toughness: 8, mount: e23, stage: 1}
    TernCollider: {shape: TERN_SHAPE_CYLINDER, size: [1, 1, 1], radius: 0.55, length: 1.2, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 200, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernModel: {asset: part-models/engine-lander, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e1}
    TernTransform: {position: [0, -3.2, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e49
    SpaceEngine: {gimbal: 0.087, lit: true}
    SpaceFitting: {craft: e1, part: e48, position: [0, -3.8000002, 0], rotation: [0, 0, 0, 1]}
    SpaceThruster: {thrust: 45000, isp: 320, radius: 0.55, output: 0, deflection: [0, 0, -0], valve: {link: 47}, share: {link: 12}}
    TernParent: {entity: e48}
    TernTransform: {position: [0, -0.6, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(over_moon): {}
  - id: e0
    SpacePad: {}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [24, 8, 24], radius: 0.5, length: 1, offset: [0, -2, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.9, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], indices: [], heights: []}
    TernTransform: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(pad): {}
    disabled: [TernCollider]
state:
  clock: 968
  pages: [0]
  free: [e1023-e50]
  marks:
    - {of: TernCollider, added: 1, changed: 1, entities: [e23]}
    - {of: TernParent, added: 1, changed: 1, entities: [e23]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e23]}
    - {of: TernBody, added: 1, changed: 959, entities: [e1]}
    - {of: TernTransform, added: 1, changed: 959, entities: [e1]}
    - {of: TernParent, added: 1, changed: 1, entities: [e4-e7, e9-e12, e14-e17, e19-e22, e25-e28, e30-e33, e35-e38, e40-e43]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e4-e7, e9-e12, e14-e17, e19-e22, e25-e28, e30-e33, e35-e38, e40-e43]}
    - {of: TernCollider, added: 1, changed: 1, entities: [e2]}
    - {of: TernParent, added: 1, changed: 1, entities: [e2]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e2]}
    - {of: TernCollider, added: 1, changed: 1, entities: [e3, e8, e13, e18, e24, e29, e34, e39, e44-e48]}
    - {of: TernParent, added: 1, changed: 1, entities: [e3, e8, e13, e18, e24, e29, e34, e39, e44-e48]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e3, e8, e13, e18, e24, e29, e34, e39, e44-e48]}
    - {of: TernParent, added: 1, changed: 1, entities: [e49]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e49]}
    - {of: TernCollider, added: 1, changed: 1, entities: [e0]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e0]}
  children: [e2-e3, e8, e13, e18, e23-e24, e29, e34, e39, e44-e48, e4-e7, e9-e12, e14-e17, e19-e22, e25-e28, e30-e33, e35-e38, e40-e43, e49]
  owners:
    SpacePilot: feature(flight)
    SpaceChosen: feature(catalogue)
    TernScenarioState: feature(clock)
    TernTime: feature(clock)
    TernInput: feature(input)
    TernFog: feature(scene)
    SpaceUniverse: feature(universe)
    TernSky: feature(scene)
    TernAmbient: feature(scene)
  systems:
    scene/tree_transforms: {ran: 964, spawns: 0}
    aerodynamics/parachutes: {ran: 949, spawns: 0}
    flight/take_orders: {ran: 916, spawns: 0}
    propulsion/weigh_tanks: {ran: 944, spawns: 0}
    pad/keep_pad: {ran: 952, spawns: 0}
    staging/break_craft: {ran: 919, spawns: 0}
    aerodynamics/drag: {ran: 946, spawns: 0}
    propulsion/turn_wheels: {ran: 942, spawns: 0}
    machines/gauge: {ran: 932, spawns: 0}
    machines/apply_signals: {ran: 383, spawns: 0}
    scene/advance_animations: {ran: 953, spawns: 0}
    machines/open_valves: {ran: 940, spawns: 0}
    aerodynamics/fins: {ran: 948, spawns: 0}
    scene/moved_roots: {ran: 963, spawns: 0}
    machines/apply_supplies: {ran: 395, spawns: 0}
    machines/fuel_flow: {ran: 936, spawns: 0}
    propulsion/drain_fuel: {ran: 943, spawns: 0}
    aerodynamics/cross_wind: {ran: 947, spawns: 0}
    flight/choose_regimes: {ran: 918, spawns: 0, keeps: [{local: SpaceFollowed, value: {craft: e1, crewed: true}}]}
    input/input: {ran: 912, spawns: 0}
    machines/rcs_mixer: {ran: 931, spawns: 0}
    scene/attach_to_joints: {ran: 955, spawns: 0}
    machines/attitude_hold: {ran: 929, spawns: 0}
    machines/throttle: {ran: 930, spawns: 0}
    staging/notice_losses: {ran: 920, spawns: 0}
    physics/move_characters: {ran: 960, spawns: 0}
    physics/physics_sync: {ran: 958, spawns: 0}
    flight/advance: {ran: 965, spawns: 0}
    propulsion/thrust: {ran: 941, spawns: 0}
    catalogue/choose_design: {ran: 922, spawns: 0}
    staging/fire_stages: {ran: 921, spawns: 0}
    scene/age_emitters: {ran: 967, spawns: 0}
    ground/lay_ground: {ran: 957, spawns: 0}
    physics/physics_refresh: {ran: 910, spawns: 0}
    physics/physics_solve: {ran: 959, spawns: 0}
    scene/new_roots: {ran: 962, spawns: 0}
    machines/add_authority: {ran: 926, spawns: 0}
    machines/helm: {ran: 928, spawns: 0}
    flight/govern_warp: {ran: 917, spawns: 0}
    physics/follow_targets: {ran: 961, spawns: 0}
    flight/apply_loads: {ran: 951, spawns: 0}
  outside:
    state(physics): "0100000000000100000001000100000000000000000000000000000000000000c3f51cc100000000a22b5f752ed371f901000000010000002d4f65ff36fac24bc616e372b213cf090000000000000000ece863407bfdc3bf4f6fc43f000000000c6d44be62ed31beea46773f0000803f0000803f0000803f00000000dd9f9141ab5690c1344609410000c02acc9004368e29f035000000000000000000000000000000000000000000000000ed880bbfde51c3bfcfe1ddbd0000000000000000000000000001010100000000ece863407bfdc3bf4f6fc43f000000000c6d44be62ed31beea46773f02123ec0000098c0ff113ec0fe113e40cdcc8c3f00123e400100000000000000078988883c00000000c3f51cc100000000010000000000000001b962424010d63fc0a61eb73f000000000c6d44be62ed31beea46773fdd9f9141ab5690c1344609410000c02acc9004368e29f03500000000000000000000000000000000000000000000000013f82e404e972cc005d1a43f0000000092c9a9407a646cc0ced71840000000008e11d13fb7eb1fc0d93e81400000000000000000000000000000000000"
  absent: []
types:
  SpaceBallast: [share]
  SpaceFitting: [craft, part, position, rotation]
  SpacePart: [title, dry_mass, height, radius, mounting, drag_area, toughness, mount, stage]
  SpaceMounting: []
  SpaceTank: [capacity, fuel, draw, level]
  SpacePort: [link]
  TernCollider: [shape, size, radius, length, offset, rotation, density, mass, friction, bounce, layers, mask, columns, sensor, seamless, asset, nodes, points, indices, heights]
  TernShape: []
  TernAsset: [id]
  TernModel: [asset, tint, unlit]
  TernParent: [entity]
  TernTransform: [position, rotation, scale]
  feature(over_moon): []
  SpaceAirflow: [drag_area, side_area, chute_area, density, velocity, spin]
  SpaceControls: [throttle, stick, shift, hold, rcs, stage]
  SpaceHold: []
  SpaceCraft: [name, stage, parts, crewed, mass, center, inertia, lower, upper, thrust, full_thrust, pressure, felt]
  SpaceFlight: [regime, body, state, orbit, attitude, spin, site, height, resting, touchdown, at_sea, clamped]
  SpaceRegime: []
  SpaceState: [position, velocity]
  SpaceConic: [state, epoch, mu]
  SpaceMotion: [point, rotation, velocity, spin]
  SpacePoint: [x, y, z]
  SpaceJolt: [velocity, spin]
  SpaceManeuver: [moment, plan, left, body, energy]
  SpaceNeedsGround: [radius]
  SpaceSteering: [wheels, authority, held, holding]
  SpaceWiring: [links, feeds]
  SpaceLink: [value, feed, flow]
  SpaceFeed: [share, draw]
  TernBody: [motion, velocity, angular_velocity, force, torque, gravity, gravity_scale, damping, angular_damping, locks, continuous, gyroscopic, never_sleeps, asleep, teleport]
  TernMotion: []
  TernHidden: []
  SpaceRcs: []
  SpaceThruster: [thrust, isp, radius, output, deflection, valve, share]
  SpaceHelm: [torque]
  SpaceEngine: [gimbal, lit]
  SpacePad: []
  feature(pad): []
  SpacePilot: [craft, warp, warp_until, stop, stop_tick, step, crash_tick]
  SpaceWarpStop: []
  feature(flight): []
  SpaceChosen: [design]
  SpaceDesign: [name, count, pieces]
  SpacePiece: [part, parent, joint, stage, symmetry, height, angle]
  SpaceJoint: []
  feature(catalogue): []
  TernOrigin: [position, velocity]
  TernScenarioState: [running, next, pending]
  feature(clock): []
  TernTime: [tick, seconds, seed, dt]
  TernInput: [count, slots]
  TernActionSlot: [action, player, held, fleeting, state]
  TernAction: [value, down, pressed, released]
  feature(input): []
  TernFog: [color, density, start, end, thickness, height]
  feature(scene): []
  SpaceUniverse: [now, body_count, bodies, frame, tree, n_body]
  SpaceBody: [name, parent, mu, shape, air, color, spin, turn, influence, orbit, state, pose, last_pose]
  SpaceShape: [landscape, radius, relief, seed]
  SpaceLandscape: []
  SpaceAir: [density, scale_height, height]
  SpacePose: [position, rotation]
  SpaceFrame: [body, grounded, orbit, state, rotation]
  SpaceTree: [spaces]
  SpaceAxes: [parent, precision, origin, rotation, velocity, spin]
  feature(universe): []
  TernSky: [image, rotation, intensity, clouds, ground]
  TernAmbient: [sky, ground, intensity]
  SpaceFollowed: [craft, crewed]
  state(physics): []
end: true
