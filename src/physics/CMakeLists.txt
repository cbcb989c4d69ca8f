tern_module(physics PART sim
    SOURCES
        bodies.c contacts.c describe.c errands.c examine.c feature.c forms.c frames.c geometry.c joints.c mass.c
        origin.c outline.c pushes.c query.c sensors.c state.c step.c sync.c
        character.c follow.c functions.c walker.c)

tern_physics_shim(jolt SOURCES
    jolt/bodies.cpp jolt/joints.cpp jolt/memory.cpp jolt/shapes.cpp jolt/state.cpp jolt/world.cpp)
tern_physics_shim(bullet SOURCES
    bullet/bodies.cpp bullet/contacts.cpp bullet/joints.cpp bullet/pieces.cpp bullet/queries.cpp bullet/shapes.cpp
    bullet/step.cpp)
