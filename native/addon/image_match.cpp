// Finds a template in a frame, off the event loop.
#include <algorithm>
#include <cmath>

#include "addon.h"
#include "image_search.h"
#include "likeness.h"

namespace
{

// A tint costs a place some of its correlation, and another scale more.
constexpr float SLACK = 0.15, RESCALED_SLACK = 0.3;

// The first few places are always judged, so that a miss has a best candidate.
constexpr size_t ALWAYS_JUDGED = 12;
// In pixels of places that have been judged and have failed. It is about two seconds.
constexpr double MAX_FRUITLESS_WORK = 1.5e8;

bool is_better(const Place &a, const Place &b)
{
	return a.score > b.score;
}

class ImageMatch : public Napi::AsyncWorker
{
  public:
	explicit ImageMatch(const Napi::CallbackInfo &info)
	    : AsyncWorker(info.Env()), deferred(info.Env()), frame(hold(info[0])), source(hold(info[1]))
	{
		const Napi::Object how = info[2].As<Napi::Object>();
		zoom = how.Get("zoom").As<Napi::Number>();
		scale = how.Get("scale").As<Napi::Number>();
		threshold = how.Get("threshold").As<Napi::Number>();
		is_shape = how.Get("isShape").As<Napi::Boolean>();
	}

	Napi::Promise::Deferred deferred;

  private:
	Pixels hold(const Napi::Value &value)
	{
		const Napi::Object image = value.As<Napi::Object>();
		const auto data = image.Get("data").As<Napi::Buffer<uint8_t>>();
		const Pixels pixels{image.Get("width").As<Napi::Number>(), image.Get("height").As<Napi::Number>(),
		                    data.Data()};
		if (pixels.width < 1 || pixels.height < 1 ||
		    data.Length() != size_t(pixels.width) * pixels.height * 4) {
			throw Napi::RangeError::New(value.Env(), "An image's size does not fit its data");
		}
		buffers.push_back(Napi::Persistent(data));
		return pixels;
	}

	void Execute() override
	{
		width = std::lround(source.width * zoom);
		height = std::lround(source.height * zoom);
		if (width < 1 || height < 1 || width > frame.width || height > frame.height) {
			return;
		}
		const Template wanted(source, zoom, scale, is_shape);
		std::vector<Place> places =
		    search_image(frame, wanted.grey, wanted.mask, {zoom == 1 ? SLACK : RESCALED_SLACK, is_shape});
		std::stable_sort(places.begin(), places.end(), is_better);
		std::vector<Place> misses;
		for (Place place : places) {
			// Letters at another scale are drawn anew, so even the right place correlates only roughly.
			const float correlation = zoom == 1 ? place.score : place.score + RESCALED_SLACK;
			if (is_taken(place) ||
			    (correlation < threshold && found.size() + misses.size() >= ALWAYS_JUDGED)) {
				continue;
			}
			if (misses.size() > ALWAYS_JUDGED && misses.size() * wanted.cost() > MAX_FRUITLESS_WORK) {
				if (zoom == 1 && found.empty()) {
					SetError(
					    "The template is nearly like too many places to check. Cut one with more detail.");
				}
				break;
			}
			const float score = std::min(wanted.likeness(frame, place.x, place.y), correlation);
			place.score = std::round(std::clamp(score, 0.0f, 1.0f) * 1000) / 1000;
			(place.score >= threshold ? found : misses).push_back(place);
		}
		if (found.empty() && !misses.empty()) {
			found.push_back(*std::min_element(misses.begin(), misses.end(), is_better));
		}
		std::stable_sort(found.begin(), found.end(), is_better);
	}

	bool is_taken(const Place &place) const
	{
		return std::any_of(found.begin(), found.end(), [&](const Place &match) {
			return std::abs(match.x - place.x) * 4 < width * 3 &&
			       std::abs(match.y - place.y) * 4 < height * 3;
		});
	}

	void OnOK() override
	{
		Napi::Array results = Napi::Array::New(Env());
		for (const auto &[x, y, score] : found) {
			Napi::Object box = Napi::Object::New(Env()), result = Napi::Object::New(Env());
			box["x"] = x;
			box["y"] = y;
			box["width"] = width;
			box["height"] = height;
			result["box"] = box;
			result["score"] = std::round(score * 1000.0) / 1000;
			results[results.Length()] = result;
		}
		deferred.Resolve(results);
	}

	void OnError(const Napi::Error &error) override
	{
		deferred.Reject(error.Value());
	}

	std::vector<Napi::Reference<Napi::Buffer<uint8_t>>> buffers;
	Pixels frame, source;
	float zoom, scale, threshold;
	bool is_shape;
	int width = 0, height = 0;
	std::vector<Place> found;
};

} // namespace

Napi::Value match_image(const Napi::CallbackInfo &info)
{
	auto *worker = new ImageMatch(info);
	worker->Queue();
	return worker->deferred.Promise();
}
