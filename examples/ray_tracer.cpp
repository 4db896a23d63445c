// Draws mirroring spheres on a chequered floor into spheres.ppm. The same functions run in the
// kernel and, to check it, on the host.
#include "example.hpp"

#include <fstream>
#include <optional>

namespace {

using Vector = sycl::float3;
using Pixel = std::array<std::uint8_t, 3>;

constexpr int width = 960;
constexpr int height = 540;
constexpr int samples_across = 2;
constexpr int bounces = 5;

struct Ray {
  Vector origin, direction;
};

struct Sphere {
  Vector centre;
  float radius;
  Vector colour;
  float shine;
};

struct Hit {
  float distance;
  Vector normal, colour;
  float shine;
};

using Scene = std::array<Sphere, 4>;

std::optional<Hit> nearest_hit(const Scene& scene, const Ray& ray) {
  constexpr float nearest = 0.001F;
  std::optional<Hit> hit;
  if (ray.direction.y() < 0) {
    const float distance = -ray.origin.y() / ray.direction.y();
    const Vector cell = sycl::floor(ray.origin + (distance * ray.direction));
    const bool is_dark = sycl::fmod(cell.x() + cell.z(), 2.0F) != 0;
    if (distance > nearest) hit = Hit{distance, {0, 1, 0}, Vector{is_dark ? 0.15F : 0.8F}, 0.15F};
  }
  for (const Sphere& sphere : scene) {
    const Vector to_centre = sphere.centre - ray.origin;
    const float along = sycl::dot(to_centre, ray.direction);
    const float inside =
        (sphere.radius * sphere.radius) - sycl::dot(to_centre, to_centre) + (along * along);
    const float distance = along - sycl::sqrt(sycl::max(inside, 0.0F));
    if (inside > 0 && distance > nearest && (!hit || distance < hit->distance)) {
      const Vector normal = ((distance * ray.direction) - to_centre) / sphere.radius;
      hit = Hit{distance, normal, sphere.colour, sphere.shine};
    }
  }
  return hit;
}

Vector trace(const Scene& scene, Ray ray) {
  const Vector sun = sycl::normalize(Vector{-1, 2, -1});
  Vector seen{0};
  float share = 1;
  for (int bounce = 0; bounce < bounces; ++bounce) {
    const auto hit = nearest_hit(scene, ray);
    if (!hit)
      return seen + (share * sycl::mix(Vector{0.9F}, Vector{0.1F, 0.3F, 0.9F},
                                       sycl::sqrt(sycl::fabs(ray.direction.y()))));
    const Vector place = ray.origin + (hit->distance * ray.direction);
    const float light =
        nearest_hit(scene, {place, sun}) ? 0 : sycl::max(sycl::dot(hit->normal, sun), 0.0F);
    seen += share * (1 - hit->shine) * (0.15F + (0.85F * light)) * hit->colour;
    share *= hit->shine;
    ray = {place, ray.direction - (2 * sycl::dot(ray.direction, hit->normal) * hit->normal)};
  }
  return seen;
}

Pixel draw(const Scene& scene, int x, int y) {
  Vector sum{0};
  for (int down = 0; down < samples_across; ++down)
    for (int right = 0; right < samples_across; ++right) {
      const float u = x + ((right + 0.5F) / samples_across) - (width * 0.5F);
      const float v = (height * 0.35F) - y - ((down + 0.5F) / samples_across);
      sum += trace(scene, {{0, 1.8F, -6}, sycl::normalize(Vector{u, v, width * 0.8F})});
    }
  const Vector level = 255 * sycl::sqrt(sycl::min(sum / (samples_across * samples_across), 1.0F));
  const auto bytes = level.convert<std::uint8_t>();
  return {bytes.x(), bytes.y(), bytes.z()};
}

/// A ray that grazes an edge may fall on either side, so a few pixels can differ.
bool matches_host(const Scene& scene, const std::vector<Pixel>& picture) {
  int checked = 0;
  int different = 0;
  for (int index = 0; index < width * height; index += 101, ++checked)
    different += std::abs(picture[index][1] - draw(scene, index % width, index / width)[1]) > 2;
  return different < checked / 100;
}

bool ray_tracer(sycl::queue& queue) {
  const Scene scene{{{{0, 1, 0.5F}, 1, {0.9F, 0.9F, 0.9F}, 0.8F},
                     {{-2.1F, 0.8F, 0}, 0.8F, {0.9F, 0.05F, 0.05F}, 0.2F},
                     {{2, 0.7F, -0.3F}, 0.7F, {0.05F, 0.2F, 0.9F}, 0.2F},
                     {{0.7F, 0.35F, -1.7F}, 0.35F, {0.9F, 0.6F, 0.05F}, 0.3F}}};
  std::vector<Pixel> picture(std::size_t{width} * height);
  {
    sycl::buffer<Pixel, 2> canvas{picture.data(), {height, width}};
    const double seconds = best_seconds(queue, [&] {
      queue.submit([&](sycl::handler& handler) {
        const sycl::accessor pixels{canvas, handler, sycl::write_only, sycl::no_init};
        handler.parallel_for(canvas.get_range(), [=](sycl::id<2> at) {
          pixels[at] = draw(scene, static_cast<int>(at[1]), static_cast<int>(at[0]));
        });
      });
    });
    std::printf("Drew spheres.ppm, of %d x %d pixels, in %.1f ms\n", width, height, seconds * 1e3);
  }
  std::ofstream file{"spheres.ppm", std::ios::binary};
  file << "P6\n" << width << ' ' << height << "\n255\n";
  file.write(reinterpret_cast<const char*>(picture.data()), sizeof(Pixel) * width * height);
  return file.flush() && matches_host(scene, picture);
}

}  // namespace

int main() { return run_example(ray_tracer); }
