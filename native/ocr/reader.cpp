#include "reader.h"

#include <cmath>
#include <leptonica/allheaders.h>
#include <memory>
#include <set>
#include <tesseract/resultiterator.h>
#include <utility>

#include "digits.h"

namespace
{

constexpr size_t MAX_REMEMBERED_BYTES = 32 << 20;
// A layout, and the height in pixels that the line is enlarged to. The last finds a lone digit that the
// others miss.
constexpr std::pair<tesseract::PageSegMode, double> ATTEMPTS[] = {
    {tesseract::PSM_SINGLE_LINE, 24}, {tesseract::PSM_SINGLE_LINE, 36}, {tesseract::PSM_SINGLE_WORD, 30}};
// A reading whose every word is this certain is not tried again in another way.
constexpr float CERTAIN = 85;
// The heights at which a line with a number is read again. None is one of the attempts.
constexpr double CONFIRMING_HEIGHTS[] = {20, 29, 42};

struct PixDeleter {
	void operator()(Pix *pix) const
	{
		pixDestroy(&pix);
	}
};
using Page = std::unique_ptr<Pix, PixDeleter>;

// Black on white, with a margin.
Page print(const Ink &ink, int margin, double zoom)
{
	const int width = ink.box.width(), height = ink.box.height();
	Page page(pixCreate(width + 2 * margin, height + 2 * margin, 8));
	pixSetAll(page.get());
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			pixSetPixel(page.get(), x + margin, y + margin, 255 - ink.at(x, y));
		}
	}
	return Page(pixScaleGeneral(page.get(), zoom, zoom, 0, 0));
}

float least_confidence(const std::vector<Word> &words)
{
	float least = words.empty() ? 0 : 100;
	for (const Word &word : words) {
		least = std::min(least, word.confidence);
	}
	return least;
}

// How much of the line has been read, and how surely.
double worth(const std::vector<Word> &words)
{
	double sum = 0, width = 0;
	for (const Word &word : words) {
		sum += word.confidence * word.box.width();
		width += word.box.width();
	}
	return width > 0 ? sum / width : 0;
}

// Tesseract's boxes are only near the words, so each run of ink goes to the word that covers most of it.
void fit_to_ink(std::vector<Word> &words, const Ink &ink)
{
	std::vector<std::pair<int, int>> spans(words.size(), {ink.box.width(), 0});
	for (const auto &[left, right] : find_runs(ink, 1)) {
		auto shared = [&, from = left, to = right](const Word &word) {
			return std::min(word.box.right, to) - std::max(word.box.left, from);
		};
		auto owner = std::max_element(words.begin(), words.end(),
		                              [&](const Word &a, const Word &b) { return shared(a) < shared(b); });
		if (owner != words.end() && shared(*owner) > -ink.box.height() / 2) {
			auto &span = spans[owner - words.begin()];
			span = {std::min(span.first, left), std::max(span.second, right)};
		}
	}
	for (size_t index = 0; index < words.size(); index++) {
		Rect &box = words[index].box;
		const auto [left, right] = spans[index];
		box = left < right
		          ? slice(ink, left, right).box
		          : Rect{ink.box.left + box.left, ink.box.top, ink.box.left + box.right, ink.box.bottom};
	}
}

// Tesseract often takes an underscore for a space.
std::vector<Word> join_at_underscores(const Ink &line, const std::vector<Word> &words)
{
	std::vector<Word> joined;
	for (const Word &word : words) {
		Word *last = joined.empty() ? nullptr : &joined.back();
		if (!last || word.box.left - last->box.right > 0.3 * line.box.height() ||
		    !has_underscore_at(line, word.box.left - line.box.left)) {
			joined.push_back(word);
			continue;
		}
		last->text += (last->text.back() == '_' || word.text[0] == '_' ? "" : "_") + word.text;
		last->confidence = std::min(last->confidence, word.confidence);
		last->box.include(word.box);
	}
	return joined;
}

// What another reading of the same line has in the place of a word. Where it has run the word into a
// neighbour, that is the word itself.
std::string text_at(const Word &word, const std::vector<Word> &reading)
{
	std::string text;
	for (const Word &other : reading) {
		const int shared =
		    std::min(word.box.right, other.box.right) - std::max(word.box.left, other.box.left);
		if (2 * shared <= std::min(word.box.width(), other.box.width())) {
			continue;
		}
		if (other.box.width() > word.box.width() + 2 && other.text.find(word.text) != std::string::npos) {
			return word.text;
		}
		text += other.text;
	}
	return text;
}

void move_by(std::vector<Word> &words, int x, int y)
{
	for (Word &word : words) {
		word.box = {word.box.left + x, word.box.top + y, word.box.right + x, word.box.bottom + y};
	}
}

} // namespace

std::optional<std::vector<Word>> Memory::find(const std::string &key)
{
	const std::lock_guard lock(mutex);
	const auto known = readings.find(key);
	return known == readings.end() ? std::nullopt : std::optional(known->second);
}

void Memory::keep(const std::string &key, const std::vector<Word> &words)
{
	const std::lock_guard lock(mutex);
	if ((bytes += key.size()) > MAX_REMEMBERED_BYTES) {
		readings.clear();
		bytes = key.size();
	}
	readings[key] = words;
}

bool Reader::load()
{
	if (is_loaded) {
		return true;
	}
	if (engine.Init(nullptr, language.c_str(), tesseract::OEM_LSTM_ONLY) != 0) {
		return false;
	}
	engine.SetVariable("tessedit_do_invert", "0");
	// Of several languages, one is enough for Init to succeed.
	std::vector<std::string> loaded;
	engine.GetLoadedLanguagesAsVector(&loaded);
	is_loaded = loaded.size() > size_t(std::count(language.begin(), language.end(), '+'));
	return is_loaded;
}

std::vector<Word> Reader::recognise(const Ink &ink, double zoom, tesseract::PageSegMode mode)
{
	const int margin = ink.box.height() / 2 + 1;
	Page page = print(ink, margin, zoom);
	std::vector<Word> words;
	// Another thread has loaded the same language, so this fails only for want of memory.
	if (!load()) {
		std::abort();
	}
	engine.SetPageSegMode(mode);
	engine.SetImage(page.get());
	engine.SetSourceResolution(300);
	if (engine.Recognize(nullptr) != 0) {
		return words;
	}
	const auto level = tesseract::RIL_WORD;
	std::unique_ptr<tesseract::ResultIterator> word(engine.GetIterator());
	for (bool has_more = word != nullptr; has_more; has_more = word->Next(level)) {
		std::unique_ptr<char[]> text(word->GetUTF8Text(level));
		Rect box;
		if (text && text[0] && text[0] != ' ' &&
		    word->BoundingBox(level, &box.left, &box.top, &box.right, &box.bottom)) {
			auto column = [&](int x) { return std::clamp(int(x / zoom) - margin, 0, ink.box.width()); };
			words.push_back(
			    {text.get(), word->Confidence(level), {column(box.left), 0, column(box.right), 0}});
		}
	}
	fit_to_ink(words, ink);
	return words;
}

std::vector<Word> Reader::best_reading(const Ink &ink)
{
	std::vector<Word> best;
	for (const auto &[mode, height] : ATTEMPTS) {
		std::vector<Word> words = recognise(ink, height / ink.box.height(), mode);
		if (worth(words) > worth(best)) {
			best = words;
		}
		if (least_confidence(best) >= CERTAIN) {
			break;
		}
	}
	// A lone letter that has one shape in both cases is read as both.
	if (best.size() == 1 && ink.box.width() <= ink.box.height() && best[0].text.size() == 2 &&
	    best[0].text[0] != best[0].text[1] && std::tolower(best[0].text[0]) == best[0].text[1]) {
		best[0].text.pop_back();
	}
	return best;
}

// An icon beside a label spoils it, and so does a neighbour in another size. They are read apart then.
std::vector<Word> Reader::read_anew(const Ink &line)
{
	std::vector<Word> whole = best_reading(line), apart;
	const auto runs = find_runs(line, std::max(4, line.box.height() * 2 / 5));
	if (least_confidence(whole) >= CERTAIN || runs.size() < 2) {
		return whole;
	}
	for (const auto &[left, right] : runs) {
		auto is_within = [&, from = left, to = right](const Word &word) {
			return word.box.right > line.box.left + from && word.box.left < line.box.left + to;
		};
		std::vector<Word> known;
		std::copy_if(whole.begin(), whole.end(), std::back_inserter(known), is_within);
		const bool is_shared =
		    std::any_of(known.begin(), known.end(), [&, from = left, to = right](const Word &word) {
			    return word.box.left < line.box.left + from - 1 || word.box.right > line.box.left + to + 1;
		    });
		if (is_shared && least_confidence(known) >= CERTAIN) {
			// A word with a wide gap inside it, as in a terminal, comes up for each of its runs.
			if (!apart.empty() && apart.back().box.left == known[0].box.left) {
				known.erase(known.begin());
			}
		} else if (least_confidence(known) < CERTAIN) {
			std::vector<Word> alone =
			    best_reading(slice(line, std::max(0, left - 1), std::min(line.box.width(), right + 1)));
			if (is_shared || worth(alone) > worth(known)) {
				known = alone;
			}
		}
		apart.insert(apart.end(), known.begin(), known.end());
	}
	return worth(apart) > worth(whole) ? apart : whole;
}

// Tesseract drops the space between two numbers.
std::vector<Word> Reader::part_numbers(const Ink &line, const std::vector<Word> &words)
{
	std::vector<Word> parted;
	for (const Word &word : words) {
		const Ink ink = slice(line, word.box.left - line.box.left, word.box.right - line.box.left);
		const auto runs = find_runs(ink, std::ceil(0.55 * ink.box.height()));
		std::vector<Word> parts;
		std::string joined;
		for (size_t index = 0; runs.size() > 1 && std::isdigit(word.text[0]) && index < runs.size();
		     index++) {
			for (const Word &part : best_reading(slice(ink, runs[index].first, runs[index].second))) {
				parts.push_back(part);
				joined += part.text;
			}
		}
		if (joined != word.text) {
			parts = {word};
		}
		parted.insert(parted.end(), parts.begin(), parts.end());
	}
	return parted;
}

// Tesseract can be sure of a wrong digit, and no dictionary corrects a number. So a number stands only if the
// readings at all sizes give it, but for those that the outlines of its glyphs correct to it.
void Reader::confirm_numbers(const Ink &line, std::vector<Word> &words)
{
	std::vector<std::vector<Word>> readings;
	for (Word &word : words) {
		if (!std::exchange(word.is_unconfirmed, false)) {
			continue;
		}
		while (readings.size() < std::size(CONFIRMING_HEIGHTS)) {
			const double zoom = CONFIRMING_HEIGHTS[readings.size()] / line.box.height();
			readings.push_back(recognise(line, zoom, tesseract::PSM_SINGLE_LINE));
		}
		const Ink ink = slice(line, word.box.left - line.box.left, word.box.right - line.box.left);
		const bool is_countable = has_glyphs_for(ink, word.text);
		std::set<std::string> texts = {word.text}, outlined, numbers;
		int votes = 1;
		for (const std::vector<Word> &reading : readings) {
			// A reading that has missed a glyph, or made one up, says nothing about the number.
			const std::string text = text_at(word, reading);
			if (!number_in(text).empty() && (!is_countable || has_glyphs_for(ink, text))) {
				texts.insert(text);
				votes++;
			}
		}
		for (const std::string &text : texts) {
			numbers.insert(number_in(*outlined.insert(read_outlines(ink, text)).first));
		}
		const std::string seen = read_outlines(ink, word.text);
		if (votes > 1 && numbers.size() == 1 && texts.count(seen) > 0) {
			word.text = seen;
		} else {
			texts.merge(outlined);
			word.confidence = 0;
			word.rivals.assign(texts.begin(), texts.end());
		}
	}
}

std::vector<Word> Reader::read(const Ink &line)
{
	if (line.box.height() < 4 || line.box.width() < 1) {
		return {};
	}
	std::string key = std::to_string(line.box.width()) + ' ';
	key.append(line.values.begin(), line.values.end());
	const std::optional<std::vector<Word>> known = memory.find(key);
	std::vector<Word> words = known ? *known : join_at_underscores(line, part_numbers(line, read_anew(line)));
	if (known) {
		move_by(words, line.box.left, line.box.top);
	} else {
		memory.lines_recognised++;
		for (Word &word : words) {
			word.is_unconfirmed = !number_in(word.text).empty();
		}
	}
	const bool confirms = confirms_numbers && std::any_of(words.begin(), words.end(), [](const Word &word) {
		                      return word.is_unconfirmed;
	                      });
	if (confirms) {
		confirm_numbers(line, words);
	}
	if (!known || confirms) {
		std::vector<Word> from_corner = words;
		move_by(from_corner, -line.box.left, -line.box.top);
		memory.keep(key, from_corner);
	}
	return words;
}
