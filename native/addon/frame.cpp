// Reads a frame from the seat's shared memory, off the event loop.
#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <endian.h>
#include <fcntl.h>
#include <string>
#include <unistd.h>
#include <vector>

#include "addon.h"
#include "plane.h"

namespace
{

constexpr size_t BYTES_PER_PIXEL = 4;
constexpr size_t MAX_SIDE = 16384;
constexpr size_t ROWS_PER_READ = 32;

struct Layout {
	size_t width, height, stride;
};

// Wayland's xrgb8888 is a native 32-bit word; PNG wants the bytes R, G, B, A.
VECTORISED void convert_to_rgba(const uint8_t *source, Layout layout, uint8_t *__restrict target)
{
	for (size_t y = 0; y < layout.height; y++) {
		for (size_t x = 0; x < layout.width; x++, target += BYTES_PER_PIXEL) {
			uint32_t pixel;
			std::memcpy(&pixel, source + y * layout.stride + x * BYTES_PER_PIXEL, sizeof(pixel));
			pixel = htole32(0xff000000 | (pixel & 0xff) << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff));
			std::memcpy(target, &pixel, sizeof(pixel));
		}
	}
}

class FrameReader : public Napi::AsyncWorker
{
  public:
	FrameReader(Napi::Env env, std::string frame_path, Layout frame_layout)
	    : AsyncWorker(env), result(env), path(std::move(frame_path)), layout(frame_layout)
	{
		auto buffer = Napi::Buffer<uint8_t>::New(env, layout.width * layout.height * BYTES_PER_PIXEL);
		pixels = Napi::Persistent(buffer);
		target = buffer.Data();
	}

	Napi::Promise::Deferred result;

  private:
	void Execute() override
	{
		const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
		if (file < 0) {
			return fail(std::strerror(errno));
		}
		// To map and unmap the frame takes longer than to read it, a few rows at a time.
		std::vector<uint8_t> rows(ROWS_PER_READ * layout.stride);
		for (size_t y = 0; y < layout.height; y += ROWS_PER_READ) {
			const Layout part{layout.width, std::min(ROWS_PER_READ, layout.height - y), layout.stride};
			const ssize_t size = part.height * part.stride, got = read(file, rows.data(), size);
			if (got != size) {
				fail(got < 0 ? std::strerror(errno) : "it is smaller than its stated size");
				break;
			}
			convert_to_rgba(rows.data(), part, target + y * layout.width * BYTES_PER_PIXEL);
		}
		close(file);
	}

	void fail(const char *reason)
	{
		SetError("Cannot read the frame " + path + ": " + reason);
	}

	void OnOK() override
	{
		result.Resolve(pixels.Value());
	}

	void OnError(const Napi::Error &error) override
	{
		result.Reject(error.Value());
	}

	std::string path;
	Layout layout;
	Napi::Reference<Napi::Buffer<uint8_t>> pixels;
	uint8_t *target;
};

} // namespace

Napi::Value read_frame(const Napi::CallbackInfo &call)
{
	const auto number = [&](size_t index) { return size_t{call[index].As<Napi::Number>().Uint32Value()}; };
	const Layout layout{number(1), number(2), number(3)};
	if (layout.width > MAX_SIDE || layout.height > MAX_SIDE ||
	    layout.stride < layout.width * BYTES_PER_PIXEL || layout.stride > MAX_SIDE * BYTES_PER_PIXEL) {
		throw Napi::RangeError::New(call.Env(), "The frame's size or stride is out of range");
	}
	auto *reader = new FrameReader(call.Env(), call[0].As<Napi::String>(), layout);
	reader->Queue();
	return reader->result.Promise();
}
