add_library(falx-codegen-ptx STATIC
  access_pattern.cpp
  bind_launch.cpp
  bind_threads.cpp
  break_cycles.cpp
  choose_merge.cpp
  coalesce_stores.cpp
  compile.cpp
  describe_pointers.cpp
  expand_conversions.cpp
  job.cpp
  map_atomics.cpp
  map_builtins.cpp
  map_math.cpp
  merge_items.cpp
  narrow_products.cpp
  nest_refills.cpp
  target.cpp
  unroll_loops.cpp
  variance.cpp
)
target_link_libraries(falx-codegen-ptx PUBLIC falx-codegen PRIVATE falx-devicelib)
