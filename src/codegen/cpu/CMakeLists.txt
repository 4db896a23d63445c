add_library(falx-codegen-cpu STATIC
  analysis/access_groups.cpp
  analysis/address_terms.cpp
  analysis/cost.cpp
  analysis/identity.cpp
  analysis/schedule.cpp
  analysis/shape_rules.cpp
  analysis/shapes.cpp
  compile.cpp
  job.cpp
  markers.cpp
  passes/add_tile_loop.cpp
  passes/bind_launch.cpp
  passes/by_register.cpp
  passes/call_sleef.cpp
  passes/choose_layout.cpp
  passes/defer_atomics.cpp
  passes/estimate_rsqrt.cpp
  passes/explain.cpp
  passes/export.cpp
  passes/inline_math.cpp
  passes/interchange_loops.cpp
  passes/normalize.cpp
  passes/private_memory.cpp
  passes/recompute.cpp
  passes/repair_selection.cpp
  passes/specialize.cpp
  passes/split_at_barriers.cpp
  passes/split_bounds.cpp
  passes/unroll_row_walks.cpp
  pipeline.cpp
  target.cpp
  vectorizer/addresses.cpp
  vectorizer/atomics.cpp
  vectorizer/bases.cpp
  vectorizer/chunk.cpp
  vectorizer/division.cpp
  vectorizer/instructions.cpp
  vectorizer/lanes.cpp
  vectorizer/memory.cpp
  vectorizer/shuffle.cpp
  vectorizer/vectorize.cpp
  vectorizer/widen.cpp
  vectorizer/windows.cpp
)
target_link_libraries(falx-codegen-cpu PUBLIC falx-codegen)
# Designated initializers name only the members that matter.
target_compile_options(falx-codegen-cpu PUBLIC -Wno-missing-designated-field-initializers)
