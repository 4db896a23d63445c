target_sources(falx-codegen PRIVATE
  attributes.cpp
  canonicalize_math.cpp
  check_rules.cpp
  classify_pointers.cpp
  drop_unused.cpp
  find_needs.cpp
  fix_axes.cpp
  group_scope.cpp
  group_variables.cpp
  inline_all.cpp
  link_devicelib.cpp
  lower_atomics.cpp
  lower_failures.cpp
  lower_hierarchy.cpp
  place_work_item_state.cpp
  prepare.cpp
  specialization_constants.cpp
  vector_casts.cpp)
target_link_libraries(falx-codegen PRIVATE falx-devicelib)
