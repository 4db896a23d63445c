// SYCL puts a kernel after any number of reductions, where no parameter can name it.
#pragma once

#include <tuple>

namespace falx {

template <typename Use, typename Arguments, std::size_t... Index>
void with_last_first(Use& use, const Arguments& all, std::index_sequence<Index...>) {
  use(std::get<sizeof...(Index)>(all), std::get<Index>(all)...);
}

/// Calls `use` with the last of `arguments`, then the others.
template <typename Use, typename... Arguments>
void split_off_last(Use use, Arguments&... arguments) {
  falx::with_last_first(use, std::tie(arguments...),
                        std::make_index_sequence<sizeof...(Arguments) - 1>{});
}

}  // namespace falx
