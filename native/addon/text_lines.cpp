// Finds the lines of text in a frame, off the event loop. A window in which there is nothing to read then
// never waits for Tesseract to start.
#include "addon.h"
#include "lines.h"

namespace
{

int integer(const Napi::Object &object, const char *name)
{
	return object.Get(name).As<Napi::Number>().Int32Value();
}

class LineFinder : public Napi::AsyncWorker
{
  public:
	LineFinder(Napi::Buffer<uint8_t> data, Picture frame, std::vector<Region> frame_regions)
	    : AsyncWorker(data.Env()), result(data.Env()), pixels(Napi::Persistent(data)), picture(frame),
	      regions(std::move(frame_regions))
	{
	}

	Napi::Promise::Deferred result;

  private:
	void Execute() override
	{
		lines = find_lines(picture, regions);
	}

	void OnOK() override
	{
		Napi::Array boxes = Napi::Array::New(Env());
		for (const Rect &line : lines) {
			Napi::Object box = Napi::Object::New(Env());
			box["x"] = line.left;
			box["y"] = line.top;
			box["width"] = line.width();
			box["height"] = line.height();
			boxes[boxes.Length()] = box;
		}
		result.Resolve(boxes);
	}

	void OnError(const Napi::Error &error) override
	{
		result.Reject(error.Value());
	}

	Napi::Reference<Napi::Buffer<uint8_t>> pixels;
	Picture picture;
	std::vector<Region> regions;
	std::vector<Rect> lines;
};

} // namespace

Napi::Value find_text_lines(const Napi::CallbackInfo &call)
{
	const auto frame = call[0].As<Napi::Object>();
	const auto data = frame.Get("data").As<Napi::Buffer<uint8_t>>();
	const Picture picture{integer(frame, "width"), integer(frame, "height"),
	                      call[1].As<Napi::Number>().DoubleValue(),
	                      reinterpret_cast<const Colour *>(data.Data())};
	if (picture.width < 1 || picture.height < 1 ||
	    data.Length() != size_t(picture.width) * picture.height * sizeof(Colour)) {
		throw Napi::RangeError::New(call.Env(), "The frame's size does not fit its data");
	}
	std::vector<Region> regions;
	const auto given = call[2].As<Napi::Array>();
	for (uint32_t index = 0; index < given.Length(); index++) {
		const auto region = given.Get(index).As<Napi::Object>();
		const int x = integer(region, "x"), y = integer(region, "y");
		regions.push_back({{x, y, x + integer(region, "width"), y + integer(region, "height")},
		                   region.Get("isWanted").ToBoolean(),
		                   region.Get("mayBeCovered").ToBoolean()});
	}
	auto *finder = new LineFinder(data, picture, std::move(regions));
	finder->Queue();
	return finder->result.Promise();
}
