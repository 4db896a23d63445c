// The two kernels of a reduction. The first runs the user's function and leaves one partial result
// for each work-group; the second, a single work-group, combines these into the variable. Neither
// uses an atomic, so the order of operations depends only on the launch's shape.
#pragma once

#include <falx/kernel_body.hpp>
#include <sycl/group_algorithms.hpp>
#include <sycl/reducer.hpp>

#include <array>

namespace falx {

/// Combines `Count` variables. A span of them has `Dimensions` 1.
template <typename Fold, int Dimensions, std::size_t Count>
struct ReductionState {
  using Partial = typename Fold::Partial;
  using Reducer = sycl::reducer<typename Fold::Value, typename Fold::Operator, Dimensions, Fold>;
  static constexpr std::size_t count = Count;
  static constexpr bool is_one_number =
      Dimensions == 0 && std::is_arithmetic_v<typename Fold::Partial>;

  /// What one work-item has gathered.
  struct Private {
    Partial partials[Count];
  };

  Fold fold;
  Partial* group_results = nullptr;  ///< `Count` for each work-group.

  Private start() const { return start(std::make_index_sequence<Count>{}); }
  Reducer reducer(Partial* partials) const { return {sycl::detail::Internal{}, fold, partials}; }

  template <int D>
  void publish(sycl::group<D> group, const Private& mine) const {
    for (std::size_t i = 0; i < Count; ++i) {
      const Partial total = sycl::reduce_over_group(group, mine.partials[i], fold);
      if (group.leader()) group_results[group.get_group_linear_id() * Count + i] = total;
    }
  }

  void finish(sycl::group<1> group, std::size_t groups, typename Fold::Value* variables,
              bool keeps_old_value) const {
    for (std::size_t i = 0; i < Count; ++i) {
      Partial mine = fold.start();
      sycl::detail::for_each_stride(group, 0, groups, [&](std::size_t g) {
        mine = fold(mine, group_results[g * Count + i]);
      });
      const Partial total = sycl::reduce_over_group(group, mine, fold);
      if (group.leader())
        variables[i] =
            Fold::value_of(keeps_old_value ? fold(Fold::from_value(variables[i]), total) : total);
    }
  }

private:
  template <std::size_t... Index>
  Private start(std::index_sequence<Index...>) const {
    return {{(void(Index), fold.start())...}};
  }
};

/// A kernel whose `work` is Falx's, and whose attributes are those of the user's `F`.
template <typename F, typename Work>
struct ReductionBody {
  using Function = F;
  Work work;

  void operator()() const { work(); }
};

/// Calls `run(reducers...)` and publishes what the work-group gathered.
template <int Dimensions, typename Run, typename... States>
void run_with_reducers(Run run, const States&... states) {
  [&](typename States::Private... mine) {
    [&](auto&&... reducers) { run(reducers...); }(states.reducer(mine.partials)...);
    (states.publish(sycl::group<Dimensions>(sycl::detail::Internal{}), mine), ...);
  }(states.start()...);
}

/// Without the plugin no compiler reorders a floating-point sum, so each addition would wait for
/// the last. This keeps several sums, and returns where it stopped: less than a round from `end`.
template <typename Visit, typename... States>
std::size_t reduce_in_lanes(sycl::group<1> group, std::size_t begin, std::size_t end,
                            const Visit& visit, typename States::Reducer&... reducers,
                            const States&... states) {
  constexpr std::size_t lanes = 32;
  const std::size_t rounds = (end - begin) / lanes;
  if (rounds == 0) return begin;
  [&](std::array<typename States::Partial, lanes>... sums) {
    (sums.fill(states.fold.start()), ...);
    sycl::detail::for_each_stride(group, 0, rounds, [&](std::size_t round) {
      for (std::size_t lane = 0; lane < lanes; ++lane)
        visit(begin + round * lanes + lane, states.reducer(&sums[lane])...);
    });
    for (std::size_t lane = 0; lane < lanes; ++lane) (reducers.combine(sums[lane]), ...);
  }(std::array<typename States::Partial, lanes>{}...);
  return begin + rounds * lanes;
}

/// Runs a range as an nd_range in which each work-group takes `block` consecutive items.
template <int Dimensions, typename F, typename... States>
auto range_reduction_body(sycl::range<Dimensions> extent, std::size_t block, const F& function,
                          const States&... states) {
  auto work = [extent, block, function, states...] {
    const sycl::group<1> group(sycl::detail::Internal{});
    const std::size_t begin = group.get_group_id(0) * block;
    const std::size_t end = extent.size() - begin < block ? extent.size() : begin + block;
    const auto visit = [&](std::size_t i, auto&&... reducers) {
      falx::call_with_item(function, sycl::detail::delinearize(i, extent), extent,
                           sycl::id<Dimensions>(), reducers...);
    };
    falx::run_with_reducers<1>(
        [&](auto&... reducers) {
          std::size_t rest = begin;
          if constexpr (!has_plugin && (States::is_one_number && ...))
            rest = falx::reduce_in_lanes<decltype(visit), States...>(group, begin, end, visit,
                                                                     reducers..., states...);
          sycl::detail::for_each_stride(group, rest, end,
                                        [&](std::size_t i) { visit(i, reducers...); });
        },
        states...);
  };
  return ReductionBody<F, decltype(work)>{std::move(work)};
}

template <int Dimensions, typename F, typename... States>
auto nd_range_reduction_body(const F& function, const States&... states) {
  auto work = [function, states...] {
    falx::run_with_reducers<Dimensions>(
        [&](auto&... reducers) {
          function(sycl::nd_item<Dimensions>(sycl::detail::Internal{}), reducers...);
        },
        states...);
  };
  return ReductionBody<F, decltype(work)>{std::move(work)};
}

template <typename... Reductions>
auto finishing_body(std::size_t groups, const Reductions&... reductions) {
  auto work = [groups, reductions...] {
    const sycl::group<1> group(sycl::detail::Internal{});
    (reductions.state.finish(group, groups, reductions.first_variable(),
                             reductions.keeps_old_value),
     ...);
  };
  return ReductionBody<decltype(work), decltype(work)>{std::move(work)};
}

}  // namespace falx
