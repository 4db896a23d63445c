#include "support/runtime.hpp"

using namespace falx::test;
using sycl::access_mode;
using sycl::errc;
using Values = std::vector<int>;

namespace {

Values counting(std::size_t count) {
  Values values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

struct Scale {
  struct Operands {
    char padding;
    sycl::accessor<const int> from[2];
  };

  Operands operands;
  sycl::accessor<int> to;
  sycl::accessor<int> unused;

  [[gnu::noinline]] static int read(sycl::accessor<const int> by_value, sycl::id<1> i) {
    return by_value[i];
  }
  void operator()(sycl::item<1> i) const {
    to[i] = read(operands.from[0], i) * read(operands.from[1], i);
  }
};

}  // namespace

TEST_CASE("an accessor's type follows from its arguments", "[accessor]") {
  using Buffer = sycl::buffer<int, 2>;
  using std::declval;
  using std::is_same_v;
  STATIC_REQUIRE(is_same_v<decltype(sycl::accessor(declval<Buffer&>())), sycl::accessor<int, 2>>);
  STATIC_REQUIRE(is_same_v<decltype(sycl::accessor(declval<Buffer&>(), declval<sycl::handler&>(),
                                                   {1, 2}, sycl::write_only, {sycl::no_init})),
                           sycl::accessor<int, 2, access_mode::write>>);
  STATIC_REQUIRE(is_same_v<decltype(declval<Buffer&>().get_access(sycl::read_only_host_task)),
                           sycl::accessor<int, 2, access_mode::read, sycl::target::host_task>>);
  STATIC_REQUIRE(
      is_same_v<decltype(declval<Buffer&>().get_host_access(sycl::read_only)[{0, 0}]), const int&>);
  STATIC_REQUIRE(std::is_convertible_v<sycl::accessor<int>, sycl::accessor<const int>>);
  STATIC_REQUIRE(!std::is_convertible_v<sycl::accessor<const int>, sycl::accessor<int>>);
}

TEST_CASE("placeholders are bound wherever they sit in a kernel", "[accessor][smoke]") {
  sycl::queue queue;
  Values left{1, 2, 3};
  Values right{4, 5, 6};
  sycl::buffer a(left);
  sycl::buffer b(right);
  sycl::buffer<int> product(3);
  const Scale kernel{{0, {a, b}}, product, {}};
  CHECK(kernel.to.is_placeholder());

  const auto submit = [&](bool require_all) {
    queue.submit([&](sycl::handler& h) {
      for (const auto& operand : kernel.operands.from) h.require(operand);
      if (require_all) h.require(kernel.to);
      h.parallel_for(3, kernel);
    });
  };
  check_error(errc::kernel_argument, {"not bound", "handler::require"}, [&] { submit(false); });
  submit(true);
  CHECK(contents(product) == Values{4, 10, 18});
}

TEST_CASE("a kernel can ask whether an accessor is a placeholder", "[accessor]") {
  sycl::queue queue;
  sycl::buffer<int> answers(2);
  const sycl::accessor placeholder(answers);
  queue.submit([&](sycl::handler& h) {
    const sycl::accessor bound(answers, h);
    h.require(placeholder);
    h.single_task([=] {
      bound[0] = placeholder.is_placeholder() ? 1 : 0;
      placeholder[1] = bound.is_placeholder() ? 1 : 0;
    });
  });
  CHECK(contents(answers) == Values{1, 0});
}

TEST_CASE("a ranged accessor counts from its offset", "[accessor][smoke]") {
  sycl::queue queue;
  Values values = counting(2 * 3 * 4);
  sycl::buffer<int, 3> box(values.data(), {2, 3, 4});
  sycl::buffer<int> first(1);
  queue.submit([&](sycl::handler& h) {
    sycl::accessor part(box, h, {1, 2, 2}, {1, 1, 2}, sycl::no_init);
    sycl::accessor<int, 0> scalar(first, h);
    h.single_task([=] {
      scalar = part.get_multi_ptr<sycl::access::decorated::no>()[1];
      for (int& value : part) value = -1;
      part[0][1][0] = -2;
      part[{0, 0, 1}] = -3;
    });
  });

  Values expected = counting(2 * 3 * 4);
  expected[18] = expected[23] = -1;
  expected[19] = -3;
  expected[22] = -2;
  CHECK(contents(box) == expected);
  const int scalar = sycl::host_accessor<int, 0>(first);
  CHECK(scalar == 1);
}

TEST_CASE("a host accessor is a container", "[accessor]") {
  Values values = counting(12);
  sycl::buffer<int, 2> grid(values.data(), {3, 4});
  const sycl::host_accessor part(grid, {2, 2}, {1, 1});
  CHECK(part.byte_size() == 4 * sizeof(int));
  CHECK(part.get_offset() == sycl::id(1, 1));
  CHECK(part[1][0] == 9);
  CHECK(Values(part.crbegin(), part.crend()) == Values{10, 9, 6, 5});
  std::sort(part.begin(), part.end(), std::greater<>());
  CHECK(Values(part.get_pointer() + 4, part.get_pointer() + 8) == Values{4, 10, 9, 7});

  const sycl::host_accessor<const int, 2> reader = part;
  CHECK(reader[0][0] == 10);
  sycl::host_accessor<int, 2> other;
  CHECK(other.empty());
  CHECK(other.begin() == other.end());
  CHECK(other != part);
  other = part;
  CHECK(other == part);
}

TEST_CASE("local accessors do not overlap", "[accessor][smoke]") {
  sycl::queue queue;
  sycl::buffer<int> result(8);
  queue.submit([&](sycl::handler& h) {
    sycl::local_accessor<char> bytes(5, h);
    sycl::local_accessor<long long, 2> grid({2, 2}, h);
    sycl::local_accessor<int, 0> group_id(h);
    auto out = result.get_access<access_mode::discard_write>(h);
    CHECK(grid.get_range() == sycl::range(2, 2));
    h.parallel_for(sycl::nd_range<1>(8, 4), [=](sycl::nd_item<1> item) {
      const int own = item.get_local_id(0);
      bytes[own] = static_cast<char>(own);
      grid[own / 2][own % 2] = 10 * own;
      if (own == 0) group_id = item.get_group(0);
      item.barrier();
      out[item.get_global_id()] = bytes[3 - own] + grid.begin()[3 - own] + 100 * group_id;
    });
  });
  CHECK(contents(result) == Values{33, 22, 11, 0, 133, 122, 111, 100});
}

TEST_CASE("the deprecated targets work", "[accessor]") {
  sycl::queue queue;
  Values values{5, 0};
  sycl::buffer buffer(values);
  queue.submit([&](sycl::handler& h) {
    auto from = buffer.get_access<access_mode::read, sycl::target::constant_buffer>(h);
    auto to = buffer.get_access<access_mode::write>(h, sycl::range(1), sycl::id(1));
    sycl::accessor<int, 1, access_mode::read_write, sycl::target::local> tile(1, h);
    h.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      *tile.get_pointer() = from[0];
      to[0] = tile[0] + 1;
    });
  });
  CHECK(buffer.get_access<access_mode::read>()[1] == 6);
}

TEST_CASE("explicit copies follow the shapes of their accessors", "[accessor][smoke]") {
  sycl::queue queue;
  const Values source = counting(6);
  sycl::buffer<int, 2> grid(sycl::range(3, 4));
  sycl::buffer<int, 2> narrow(sycl::range(3, 3));
  queue.fill(sycl::accessor(grid), -1);
  queue.fill(sycl::accessor(narrow), -1);
  queue.fill(sycl::accessor(grid, {3, 1}), 9);
  queue.copy(source.data(), sycl::accessor(grid, {2, 3}, {1, 1}));
  queue.copy(sycl::accessor(grid, {2, 3}, {1, 1}, sycl::read_only), sycl::accessor(narrow, {3, 2}));

  const std::shared_ptr<int[]> column(new int[3]);
  queue.copy(sycl::accessor(narrow, {3, 1}, {0, 1}), column).wait();
  CHECK(contents(grid) == Values{9, -1, -1, -1, 9, 0, 1, 2, 9, 3, 4, 5});
  CHECK(contents(narrow) == Values{0, 1, -1, 2, 3, -1, 4, 5, -1});
  CHECK(Values(column.get(), column.get() + 3) == Values{1, 3, 5});

  check_error(errc::invalid, {"48 bytes", "only 36"},
              [&] { queue.copy(sycl::accessor(grid), sycl::accessor(narrow)); });
}

TEST_CASE("update_host brings the user's memory up to date", "[accessor]") {
  sycl::queue queue;
  std::vector<unsigned> values{1, 2};
  sycl::buffer buffer(values);
  step(queue, buffer, 1);
  queue.update_host(sycl::accessor(buffer, sycl::read_only)).wait();
  CHECK(values == std::vector<unsigned>{4, 7});
}

TEST_CASE("a host task can use device accessors and placeholders", "[accessor]") {
  sycl::queue queue;
  std::vector<unsigned> values{1, 2};
  sycl::buffer buffer(values);
  const sycl::accessor placeholder(buffer, sycl::write_only_host_task, sycl::no_init);
  step(queue, buffer, 1);
  queue.submit([&](sycl::handler& h) {
    h.require(placeholder);
    const sycl::accessor from(buffer, h, sycl::read_only);
    h.host_task([=] { placeholder[0] = placeholder[1] = from[0] + from[1]; });
  });
  step(queue, buffer, 1);
  CHECK(contents(buffer) == std::vector<unsigned>{34, 34});
}

TEST_CASE("wrong accessors are refused", "[accessor]") {
  sycl::queue queue;
  sycl::buffer<int> buffer(4);
  check_error(errc::invalid, {"range {3} at offset {2}", "range {4}"},
              [&] { return sycl::accessor(buffer, 3, 2); });
  check_error(errc::invalid, {"outside"}, [&] { return sycl::host_accessor(buffer, 2, SIZE_MAX); });
  check_error(errc::invalid, {"no_init"},
              [&] { return sycl::accessor(buffer, sycl::read_only, sycl::no_init); });
  check_error(errc::kernel_argument, {"a host accessor"}, [&] {
    const sycl::host_accessor on_host(buffer);
    queue.single_task([=] { on_host[0] = 1; });
  });
}

TEST_CASE("the deprecated atomic accessors give atomics", "[accessor][smoke]") {
  constexpr auto atomic = sycl::access_mode::atomic;
  sycl::queue queue;
  std::vector<int> cells(6, 0);
  std::vector<int> total(1, 0);
  {
    sycl::buffer<int, 2> table(cells.data(), {2, 3});
    sycl::buffer<int> sum(total);
    queue.submit([&](sycl::handler& h) {
      const auto counts = table.get_access<atomic>(h, {2, 2}, {0, 1});
      const sycl::accessor<int, 0, atomic> all(sum, h);
      const sycl::accessor<int, 1, atomic, sycl::target::local> in_group(1, h);
      h.parallel_for(sycl::nd_range<1>(64, 16), [=](sycl::nd_item<1> item) {
        const std::size_t i = item.get_local_id(0);
        if (i == 0) in_group[0].store(0);
        item.barrier();
        in_group[sycl::id(0)].fetch_add(2);
        counts[i % 2][0].fetch_add(1);
        counts[sycl::id<2>(i % 2, 1)].fetch_max(static_cast<int>(i));
        item.barrier();
        if (i == 0) sycl::atomic<int>(all).fetch_add(in_group[0].load());
      });
    });
  }
  CHECK(cells == std::vector{0, 32, 14, 0, 32, 15});
  CHECK(total[0] == 128);
}

TEST_CASE("the deprecated targets have their own pointers and hashes", "[accessor]") {
  using Constant = sycl::accessor<int, 1, sycl::access_mode::read, sycl::target::constant_buffer>;
  using Local = sycl::accessor<int, 1, sycl::access_mode::read_write, sycl::target::local>;
  STATIC_REQUIRE(std::is_same_v<decltype(Constant().get_pointer()), sycl::constant_ptr<int>>);
  sycl::queue().submit([](sycl::handler& h) {
    const Local first(4, h);
    CHECK(std::hash<Local>()(first) == std::hash<Local>()(Local(first)));
    CHECK(first != Local(4, h));
  });
}
