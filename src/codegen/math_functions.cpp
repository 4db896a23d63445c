#include "codegen/math_functions.hpp"

#include "codegen/passes/attributes.hpp"
#include "codegen/passes/prepare.hpp"

namespace falx::codegen {
namespace {

using enum MathForm;
namespace id = llvm::Intrinsic;

constexpr MathFunction table[] = {
    {"acos", 1, call, id::acos},
    {"acosh", 1, call},
    {"asin", 1, call, id::asin},
    {"asinh", 1, call},
    {"atan", 1, call, id::atan},
    {"atan2", 2, call, id::atan2},
    {"atanh", 1, call},
    {"cbrt", 1, call},
    {"cos", 1, call, id::cos},
    {"cosh", 1, call, id::cosh},
    {"erf", 1, call},
    {"erfc", 1, call},
    {"exp", 1, call, id::exp},
    {"exp10", 1, call, id::exp10},
    {"exp2", 1, call, id::exp2},
    {"expm1", 1, call},
    {"fmod", 2, call},
    {"hypot", 2, call},
    {"lgamma", 1, call},
    {"log", 1, call, id::log},
    {"log10", 1, call, id::log10},
    {"log1p", 1, call},
    {"log2", 1, call, id::log2},
    {"pow", 2, call, id::pow},
    {"remainder", 2, call},
    {"sin", 1, call, id::sin},
    {"sinh", 1, call, id::sinh},
    {"tan", 1, call, id::tan},
    {"tanh", 1, call, id::tanh},
    {"tgamma", 1, call},

    {"ceil", 1, intrinsic, id::ceil},
    {"copysign", 2, intrinsic, id::copysign},
    {"fabs", 1, intrinsic, id::fabs},
    {"floor", 1, intrinsic, id::floor},
    {"fma", 3, intrinsic, id::fma},
    {"fmax", 2, intrinsic, id::maxnum},
    {"fmin", 2, intrinsic, id::minnum},
    {"ldexp", 2, intrinsic, id::ldexp},
    {"rint", 1, intrinsic, id::rint},
    {"round", 1, intrinsic, id::round},
    {"scalbn", 2, intrinsic, id::ldexp},
    {"sqrt", 1, intrinsic, id::sqrt},
    {"trunc", 1, intrinsic, id::trunc},

    {"frexp", 2, expanded, id::frexp},
    {"llrint", 1, expanded, id::llrint},
    {"llround", 1, expanded, id::llround},
    {"lrint", 1, expanded, id::lrint},
    {"lround", 1, expanded, id::lround},
    {"modf", 2, expanded, id::modf},
    {"nearbyint", 1, expanded, id::nearbyint},
    {"powi", 2, expanded, id::powi},
    {"roundeven", 1, expanded, id::roundeven},
    {"sincos", 3, expanded, id::sincos},
};

}  // namespace

llvm::ArrayRef<MathFunction> math_functions() { return table; }

const MathFunction* find_math_function(llvm::StringRef name) {
  const auto* row = llvm::find_if(table, [&](const MathFunction& f) { return f.name == name; });
  return row == std::end(table) ? nullptr : row;
}

const MathFunction* as_math_call(const llvm::Function& function) {
  llvm::StringRef name = function.getName();
  return name.consume_front(math_prefix) ? find_math_function(name.split('.').first) : nullptr;
}

llvm::Function* declare_math_call(llvm::Module& module, llvm::StringRef name, llvm::Type* type) {
  const llvm::SmallVector<llvm::Type*, 2> operands(find_math_function(name)->arity, type);
  const std::string symbol = (math_prefix + name + (type->isFloatTy() ? ".f32" : ".f64")).str();
  auto callee = module.getOrInsertFunction(symbol, llvm::FunctionType::get(type, operands, false));
  auto* function = llvm::cast<llvm::Function>(callee.getCallee());
  mark_pure(*function);
  return function;
}

}  // namespace falx::codegen
