// Reads a frame from the seat's shared memory, off the event loop.
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <fcntl.h>
#include <string>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "addon.h"
#include "plane.h"

namespace
{

constexpr size_t BYTES_PER_PIXEL = 4;
constexpr size_t MAX_SIDE = 16384;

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
			target[0] = pixel >> 16;
			target[1] = pixel >> 8;
			target[2] = pixel;
			target[3] = 0xff;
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
		const size_t size = layout.stride * layout.height;
		const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
		struct stat status;
		if (file < 0 || fstat(file, &status) < 0) {
			fail(std::strerror(errno));
		} else if (static_cast<size_t>(status.st_size) < size) {
			fail("it is smaller than its stated size");
		} else if (void *source = mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_POPULATE, file, 0);
		           source == MAP_FAILED) {
			fail(std::strerror(errno));
		} else {
			convert_to_rgba(static_cast<const uint8_t *>(source), layout, target);
			munmap(source, size);
		}
		if (file >= 0) {
			close(file);
		}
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
	    layout.stride < layout.width * BYTES_PER_PIXEL) {
		throw Napi::RangeError::New(call.Env(), "The frame's size or stride is out of range");
	}
	auto *reader = new FrameReader(call.Env(), call[0].As<Napi::String>(), layout);
	reader->Queue();
	return reader->result.Promise();
}
