#include "support/runtime.hpp"

#include <iterator>
#include <list>
#include <random>

using namespace falx::test;
using sycl::errc;
using Values = std::vector<unsigned>;

namespace {

template <typename T>
struct CountingAllocator {
  using value_type = T;
  int* live;

  explicit CountingAllocator(int* count = nullptr) : live(count) {}
  template <typename U>
  CountingAllocator(const CountingAllocator<U>& other) : live(other.live) {}

  T* allocate(std::size_t count) {
    ++*live;
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* memory, std::size_t count) {
    --*live;
    std::allocator<T>().deallocate(memory, count);
  }
};

/// How many elements lie between the places where a sub-buffer may start.
std::size_t sub_buffer_unit() {
  return sycl::device().get_info<sycl::info::device::mem_base_addr_align>() / 8 / sizeof(unsigned);
}

}  // namespace

TEST_CASE("a buffer writes back to mutable memory only", "[buffer][smoke]") {
  sycl::queue queue;
  Values by_pointer{1, 2};
  Values by_container{1, 2};
  Values by_const_pointer{1, 2};
  std::list<unsigned> by_iterators{1, 2};
  const std::shared_ptr<unsigned[]> shared(new unsigned[2]{1, 2});
  {
    sycl::buffer<unsigned> buffers[] = {
        sycl::buffer(by_pointer.data(), sycl::range(2)),
        sycl::buffer(by_container),
        sycl::buffer(std::as_const(by_const_pointer).data(), sycl::range(2)),
        sycl::buffer(by_iterators.begin(), by_iterators.end()),
        {shared, 2}};
    for (auto& buffer : buffers) step(queue, buffer, 1);
    CHECK(contents(buffers[2]) == Values{4, 7});
    CHECK(contents(buffers[3]) == Values{4, 7});
  }
  CHECK(by_pointer == Values{4, 7});
  CHECK(by_container == Values{4, 7});
  CHECK(by_const_pointer == Values{1, 2});
  CHECK(by_iterators == std::list<unsigned>{1, 2});
  CHECK(shared[1] == 7);
  CHECK(shared.use_count() == 1);
}

TEST_CASE("a buffer starts from single-pass iterators and from const elements", "[buffer]") {
  std::istringstream words("3 4 5");
  sycl::buffer read{std::istream_iterator<unsigned>(words), std::istream_iterator<unsigned>()};
  CHECK(contents(read) == Values{3, 4, 5});

  static constexpr unsigned table[] = {6, 7, 8};
  sycl::buffer<const unsigned> constant(table, 3);
  sycl::queue().copy(sycl::accessor(constant), sycl::accessor(read));
  CHECK(contents(read) == Values{6, 7, 8});
}

TEST_CASE("the write-back can be redirected or turned off", "[buffer]") {
  sycl::queue queue;
  Values source{1, 2};
  Values result;
  const auto run = [&](auto configure) {
    sycl::buffer buffer(source);
    configure(buffer);
    step(queue, buffer, 1);
  };

  run([](auto& buffer) { buffer.set_final_data(nullptr); });
  run([](auto& buffer) { buffer.set_write_back(false); });
  run([&](auto& buffer) { buffer.set_final_data(std::back_inserter(result)); });
  run([](auto& buffer) { buffer.set_final_data(std::weak_ptr<unsigned>()); });
  CHECK(source == Values{1, 2});
  CHECK(result == Values{4, 7});

  run([](auto& buffer) {
    buffer.set_write_back(false);
    buffer.set_write_back(true);
  });
  CHECK(source == Values{4, 7});

  sycl::buffer(source).set_final_data(std::back_inserter(result));
  CHECK(result.size() == 2);  // That buffer was never written.
}

TEST_CASE("a buffer takes host memory from its allocator", "[buffer]") {
  int live = 0;
  {
    sycl::buffer<int, 1, CountingAllocator<int>> buffer(4, CountingAllocator<int>(&live));
    sycl::host_accessor{buffer}[3] = 1;
    CHECK(buffer.get_allocator().live == &live);
    CHECK(live == 1);
  }
  CHECK(live == 0);
}

TEST_CASE("a device that shares the host's memory works in the user's", "[buffer][host]") {
  Values values{1, 2};
  sycl::queue queue;
  sycl::buffer buffer(values);
  step(queue, buffer, 1).wait();
  CHECK(sycl::host_accessor(buffer).get_pointer() == values.data());
  CHECK(values == Values{4, 7});
}

TEST_CASE("random commands on sub-buffers keep their order on all devices", "[buffer][smoke]") {
  std::vector<sycl::queue> queues{sycl::queue(sycl::property::queue::in_order())};
  for (const auto& device : sycl::device::get_devices()) queues.emplace_back(device);
  const std::size_t unit = sub_buffer_unit();
  Values values(4 * unit + 3, 1);
  Values expected = values;
  {
    sycl::buffer whole(values);
    std::pair<std::size_t, sycl::buffer<unsigned>> parts[] = {
        {0, whole},
        {0, {whole, 0, unit + 1}},
        {unit, {whole, unit, 2 * unit}},
        {3 * unit, {whole, 3 * unit, unit + 3}}};
    std::mt19937 random(3);
    for (unsigned salt = 0; salt < 400; ++salt) {
      auto& [start, part] = parts[random() % std::size(parts)];
      sycl::queue& queue = queues[random() % queues.size()];
      const std::size_t first = random() % part.size();
      const std::size_t count = random() % (part.size() - first + 1);
      const auto model = expected.begin() + start;
      const auto step_all = [salt](auto begin, auto end) {
        std::for_each(begin, end, [salt](unsigned& value) { value = stepped(value, salt); });
      };

      switch (random() % 8) {
        case 0: REQUIRE(contents(part) == Values(model, model + part.size())); break;
        case 1:
          queue.fill(sycl::accessor(part, sycl::write_only, sycl::no_init), salt);
          std::fill_n(model, part.size(), salt);
          break;
        case 2:
          queue.submit([&, &buffer = part](sycl::handler& h) {
            sycl::accessor on_host(buffer, h, count, first, sycl::read_write_host_task);
            h.host_task([=] { step_all(on_host.begin(), on_host.end()); });
          });
          step_all(model + first, model + first + count);
          break;
        default:
          step(queue, part, first, count, salt);
          step_all(model + first, model + first + count);
      }
    }
  }
  CHECK(values == expected);
}

TEST_CASE("a host accessor holds back only what conflicts with it", "[buffer]") {
  sycl::queue queue;
  const std::size_t unit = sub_buffer_unit();
  Values values(2 * unit, 1);
  sycl::buffer whole(values);
  sycl::buffer low(whole, 0, unit);
  sycl::buffer high(whole, unit, unit);
  sycl::event held;
  {
    const sycl::host_accessor on_host(low);
    CHECK(sycl::host_accessor(low, sycl::read_only)[0] == 1);
    held = step(queue, low, 1);
    step(queue, high, 2).wait();
    CHECK(!is_complete(held));
    on_host[0] = 10;
  }
  CHECK(contents(whole)[0] == 31);
  CHECK(contents(whole)[unit] == 5);
  CHECK(is_complete(held));
}

TEST_CASE("a writer waits for earlier readers", "[buffer]") {
  sycl::queue queue;
  Values values{1};
  unsigned seen = 0;
  sycl::buffer buffer(values);
  Gate gate(queue);
  queue.submit([&](sycl::handler& h) {
    h.depends_on(gate.event());
    h.copy(buffer.get_access(h, sycl::read_only), &seen);
  });
  CHECK(contents(buffer) == Values{1});
  const sycl::event writer = step(queue, buffer, 1);
  CHECK(!is_complete(writer));
  gate.open();
  queue.wait();
  CHECK(seen == 1);
}

TEST_CASE("a buffer with no host memory dies without waiting", "[buffer]") {
  sycl::queue queue{sycl::property::queue::in_order()};
  Values seen(2);
  Gate gate(queue);
  {
    sycl::buffer<unsigned> buffer(2);
    queue.fill(sycl::accessor(buffer), 3);
    queue.copy(sycl::accessor(buffer), seen.data());
  }
  gate.open();
  queue.wait();
  CHECK(seen == Values{3, 3});
}

TEST_CASE("a host task or a host accessor may hold a buffer's last copy", "[buffer]") {
  sycl::queue queue{sycl::property::queue::in_order()};
  std::promise<unsigned> written;
  Gate gate(queue);
  {
    const auto report = [&](const unsigned* value) {
      written.set_value(*value);
      delete value;
    };
    sycl::buffer<unsigned> buffer(std::shared_ptr<unsigned>(new unsigned(1), report), 1);
    queue.submit([&](sycl::handler& h) {
      sycl::accessor value(buffer, h, sycl::write_only_host_task);
      h.host_task([buffer, value] { value[0] = 8; });
    });
  }
  gate.open();
  CHECK(written.get_future().get() == 8);

  Values values{1};
  auto on_host = sycl::buffer(values).get_host_access();
  on_host[0] = 2;
  on_host = {};
  CHECK(values == Values{2});
}

TEST_CASE("a reinterpreted buffer shares its contents", "[buffer]") {
  sycl::queue queue;
  std::array<unsigned char, 8> bytes{};
  sycl::buffer<unsigned char, 2> grid(bytes.data(), {2, 4});
  auto words = grid.reinterpret<unsigned, 1>();
  step(queue, words, 0x01010101);
  CHECK(words.size() == 2);
  CHECK(contents(grid) == std::vector<unsigned char>(8, 1));
  check_error(errc::invalid, {"8 bytes", "12 bytes"},
              [&] { grid.reinterpret<unsigned>(sycl::range(3)); });
}

TEST_CASE("wrong buffers are refused", "[buffer]") {
  sycl::queue queue;
  using Grid = sycl::buffer<unsigned, 2>;
  Grid grid(sycl::range(4, 8));
  Grid rows(grid, {1, 0}, {2, 8});
  CHECK(rows.is_sub_buffer());
  check_error(errc::invalid, {"from a sub-buffer"}, [&] { return Grid(rows, {0, 0}, {1, 8}); });
  check_error(errc::invalid, {"{2, 4}", "not contiguous"},
              [&] { return Grid(grid, {0, 0}, {2, 4}); });
  check_error(errc::invalid, {"{3, 0}", "outside"}, [&] { return Grid(grid, {3, 0}, {2, 8}); });
  check_error(errc::invalid, {"byte 32", "mem_base_addr_align"},
              [&] { queue.fill(sycl::accessor(rows), 1); });

  const std::size_t huge = std::size_t{1} << 48;
  check_error(errc::memory_allocation, {"address space"},
              [&] { return Grid(sycl::range(huge, huge)); });
  sycl::buffer<unsigned> too_large(huge);
  check_error(errc::memory_allocation, {"for a buffer"}, [&] { step(queue, too_large, 1); });
  check_error(errc::memory_allocation, {"on the host"}, [&] { too_large.get_host_access(); });
}

TEST_CASE("an empty buffer takes commands", "[buffer]") {
  sycl::queue queue;
  Values none;
  sycl::buffer buffer(none);
  step(queue, buffer, 1).wait();
  CHECK(contents(buffer).empty());
}

TEST_CASE("the program shares a buffer's memory under its mutex", "[buffer][smoke]") {
  using sycl::property::buffer::use_mutex;
  sycl::queue queue;
  std::mutex mutex;
  std::vector<unsigned> data(100, 1);
  sycl::buffer<unsigned> buffer(data, {use_mutex(mutex)});
  CHECK(buffer.get_property<use_mutex>().get_mutex_ptr() == &mutex);

  step(queue, buffer, 1).wait();
  std::unique_lock lock(mutex);
  CHECK(data == std::vector(100, stepped(1, 1)));

  sycl::event held = step(queue, buffer, 2);
  data.assign(100, 7);
  CHECK(!is_complete(held));
  lock.unlock();
  held.wait();
  lock.lock();
  CHECK(data == std::vector(100, stepped(7, 2)));
}

TEST_CASE("the buffers of one command can share a mutex", "[buffer]") {
  sycl::queue queue{sycl::property::queue::in_order()};
  std::mutex mutex;
  const sycl::property_list guarded{sycl::property::buffer::use_mutex(mutex)};
  std::vector<unsigned> from(10, 4);
  std::vector<unsigned> result(10);
  {
    sycl::buffer<unsigned> source(from, guarded);
    sycl::buffer<unsigned> target(sycl::range(10), guarded);
    target.set_final_data(result.begin());
    queue.copy(sycl::accessor(source, sycl::read_only), sycl::accessor(target, sycl::no_init));
    step(queue, target, 1);
  }
  CHECK(result == std::vector(10, stepped(4, 1)));
}

TEST_CASE("a bound buffer knows its context, and serves others too", "[buffer]") {
  using sycl::property::buffer::context_bound;
  const sycl::device device;
  sycl::queue own(sycl::context(device), device);
  std::vector<unsigned> data(4, 0);
  sycl::buffer<unsigned> buffer(data, {context_bound(own.get_context())});
  CHECK(buffer.get_property<context_bound>().get_context() == own.get_context());

  step(own, buffer, 9);
  sycl::queue other;
  step(other, buffer, 1);
  CHECK(contents(buffer) == std::vector(4, stepped(9, 1)));
}

TEST_CASE("set_write_back forces the copy of a buffer that was never written", "[buffer]") {
  const bool forced = GENERATE(false, true);
  int result = 0;
  {
    sycl::buffer<int> buffer(std::make_unique<int>(42), sycl::range(1));
    buffer.set_final_data(&result);
    if (forced) buffer.set_write_back();
  }
  CHECK(result == (forced ? 42 : 0));
}

TEST_CASE("A CPU that can use the program's memory does not copy a buffer over it", "[smoke]") {
  sycl::queue queue;
  const sycl::device device = queue.get_device();
  std::vector<std::uintptr_t> memory(4);
  {
    sycl::buffer addresses{memory};
    queue.submit([&](sycl::handler& handler) {
      const sycl::accessor all{addresses, handler};
      handler.single_task([=] { all[0] = reinterpret_cast<std::uintptr_t>(&all[0]); });
    });
  }
  CHECK((memory[0] == reinterpret_cast<std::uintptr_t>(memory.data())) ==
        (device.is_cpu() && device.has(sycl::aspect::usm_system_allocations)));
}
