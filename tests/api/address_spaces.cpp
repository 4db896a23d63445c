#include "support/kernel_checks.hpp"

using namespace falx::test;
using sycl::access::address_space, sycl::access::decorated;

namespace {

constexpr int table[] = {1, 2, 3};

template <address_space Space>
bool casts_to(const int* pointer) {
  const int* cast = sycl::address_space_cast<Space, decorated::no>(pointer);
  return cast == pointer && sycl::khr::dynamic_addrspace_cast<Space>(pointer) == cast;
}

/// One letter for each space that takes the pointer.
int spaces_of(const int* pointer) {
  return (casts_to<address_space::global_space>(pointer) ? 'g' : 0) +
         (casts_to<address_space::local_space>(pointer) ? 'l' : 0) +
         (casts_to<address_space::private_space>(pointer) ? 'p' : 0);
}

}  // namespace

TEST_CASE("A cast gives null for a pointer of another address space", "[multi_ptr][smoke]") {
  sycl::queue queue;
  constexpr std::size_t items = 40;
  auto results = shared_vector<Checks>(queue, items);
  auto global = shared_vector<int>(queue, items);
  queue
      .submit([&](sycl::handler& h) {
        const sycl::local_accessor<int> before(100, h);
        const sycl::local_accessor<int> local(items, h);
        const int captured = 5;
        h.parallel_for(
            sycl::nd_range<1>(items, items / 2),
            [local, captured, out = results.data(), global = global.data()](sycl::nd_item<1> item) {
              const std::size_t i = item.get_global_id(0);
              Checks check;
              int own[4] = {};
              check(spaces_of(global + i) == 'g' && spaces_of(table + i % 3) == 'g');
              check(spaces_of(&local[i]) == 'l');
              check(spaces_of(own + i % 4) == 'p' && spaces_of(&captured) == 'p');

              const int* hidden[] = {global + i, &local[i], own + 3, &captured, table};
              check(spaces_of(hidden[i % 5]) == "glppg"[i % 5]);
              check(casts_to<address_space::generic_space>(hidden[i % 5]));
              out[i] = check;
            });
      })
      .wait_and_throw();
  for (const Checks& checks : results) require_passed(checks);
}

TEST_CASE("The khr casts keep a multi_ptr's decoration", "[multi_ptr]") {
  check_on_host_and_device([](Checks& check, int one) {
    const sycl::decorated_generic_ptr<int> generic(&one);
    const auto trusted = sycl::khr::static_addrspace_cast<address_space::private_space>(generic);
    const auto checked = sycl::khr::dynamic_addrspace_cast<address_space::private_space>(generic);
    static_assert(std::is_same_v<decltype(trusted), const sycl::decorated_private_ptr<int>>);
    static_assert(std::is_same_v<decltype(checked), const sycl::decorated_private_ptr<int>>);
    check(*trusted == 1 && checked == trusted);
    check(sycl::khr::static_addrspace_cast<address_space::private_space>(&one) == &one);
  });
}
