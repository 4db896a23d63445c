#include "grid.cuh"

namespace {

constexpr int tile_size = 128;

__global__ void nbody(float4* pulls, const float4* bodies, float softening, int n) {
  __shared__ float4 tile[tile_size];
  const float4 self = bodies[global_x()];
  float4 pull{};
  for (int first = 0; first < n; first += tile_size) {
    tile[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < tile_size; ++j) {
      const float4 other = tile[j];
      const float dx = other.x - self.x;
      const float dy = other.y - self.y;
      const float dz = other.z - self.z;
      const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
      const float strength = other.w * inverse * inverse * inverse;
      pull.x += dx * strength;
      pull.y += dy * strength;
      pull.z += dz * strength;
    }
    __syncthreads();
  }
  pulls[global_x()] = pull;
}

__global__ void lennard_jones(double3* forces, const double3* positions, const int* neighbors,
                              int list_length, double cutoff_squared, int n) {
  const int i = global_x();
  if (i >= n) return;
  const double3 self = positions[i];
  double3 force{};
  for (int j = 0; j < list_length; ++j) {
    const double3 other = positions[neighbors[j * n + i]];
    const double dx = self.x - other.x, dy = self.y - other.y, dz = self.z - other.z;
    const double r2 = dx * dx + dy * dy + dz * dz;
    if (r2 < cutoff_squared) {
      const double inverse2 = 1.0 / r2;
      const double inverse6 = inverse2 * inverse2 * inverse2;
      const double strength = inverse2 * inverse6 * (48.0 * inverse6 - 24.0);
      force.x += dx * strength;
      force.y += dy * strength;
      force.z += dz * strength;
    }
  }
  forces[i] = force;
}

__device__ float normal_distribution(float x) { return 0.5f * (1.0f + erff(x * 0.70710678f)); }

__global__ void black_scholes(float* prices, const float* spot, const float* strike,
                              const float* years, float rate, float volatility, int n) {
  const int i = global_x();
  if (i >= n) return;
  const float spread = volatility * sqrtf(years[i]);
  const float drift = (rate + 0.5f * volatility * volatility) * years[i];
  const float d1 = (logf(spot[i] / strike[i]) + drift) / spread;
  const float n1 = normal_distribution(d1);
  const float n2 = normal_distribution(d1 - spread);
  const float discounted = strike[i] * expf(-rate * years[i]);
  const float call = spot[i] * n1 - discounted * n2;
  const float put = discounted * (1.0f - n2) - spot[i] * (1.0f - n1);
  prices[i] = call;
  prices[n + i] = put;
}

__global__ void haversine(double* distance, const double* latitude, const double* longitude,
                          double home_latitude, double home_longitude, std::size_t n) {
  const auto i = global_x<std::size_t>();
  if (i >= n) return;
  const double north = sin((latitude[i] - home_latitude) / 2);
  const double east = sin((longitude[i] - home_longitude) / 2);
  const double h = north * north + cos(latitude[i]) * cos(home_latitude) * east * east;
  distance[i] = 2 * 6371.0 * asin(sqrt(h));
}

}  // namespace

void twin_nbody(void* pulls, const void* bodies, float softening, int n) {
  nbody<<<n / tile_size, tile_size>>>(static_cast<float4*>(pulls),
                                      static_cast<const float4*>(bodies), softening, n);
}

void twin_lennard_jones(void* forces, const void* positions, const int* neighbors, int list_length,
                        double cutoff_squared, int n) {
  lennard_jones<<<blocks_for(n, 128), 128>>>(static_cast<double3*>(forces),
                                             static_cast<const double3*>(positions), neighbors,
                                             list_length, cutoff_squared, n);
}

void twin_black_scholes(float* prices, const float* spot, const float* strike, const float* years,
                        float rate, float volatility, int n) {
  black_scholes<<<blocks_for(n, 256), 256>>>(prices, spot, strike, years, rate, volatility, n);
}

void twin_haversine(double* distance, const double* latitude, const double* longitude,
                    double home_latitude, double home_longitude, std::size_t n) {
  haversine<<<blocks_for(n, 256), 256>>>(distance, latitude, longitude, home_latitude,
                                         home_longitude, n);
}
