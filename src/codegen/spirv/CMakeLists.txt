add_library(falx-codegen-spirv STATIC
  add_lockstep_entry.cpp
  assign_address_spaces.cpp
  atomics.cpp
  bind_arguments.cpp
  compile.cpp
  divergence.cpp
  expand_intrinsics.cpp
  expand_memory_intrinsics.cpp
  finalize.cpp
  flatten_globals.cpp
  flatten_memory.cpp
  isolation.cpp
  legalize_integers.cpp
  map_builtins.cpp
  map_math.cpp
  optimize.cpp
  rewriting.cpp
  simplify_control_flow.cpp
  split_aggregates.cpp
  split_vectors.cpp
  tag_pointers.cpp
  target.cpp
)
target_link_libraries(falx-codegen-spirv PUBLIC falx-codegen)
