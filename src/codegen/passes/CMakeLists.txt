target_sources(falx-codegen PRIVATE
  attributes.cpp
  canonicalize_math.cpp
  captures.cpp
  check_rules.cpp
  classify_pointers.cpp
  closure_slots.cpp
  drop_unused.cpp
  find_needs.cpp
  fix_axes.cpp
  group_scope.cpp
  group_variables.cpp
  inline_all.cpp
  inline_math.cpp
  link_devicelib.cpp
  lower_atomics.cpp
  lower_failures.cpp
  lower_hierarchy.cpp
  place_group_variables.cpp
  place_work_item_state.cpp
  prepare.cpp
  read_captures_in_place.cpp
  separate_pointers.cpp
  specialize.cpp
  vector_casts.cpp)
target_link_libraries(falx-codegen PRIVATE falx-devicelib)
