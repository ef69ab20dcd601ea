// Reads the text in pictures, until its input ends. It is a process of its own because Tesseract aborts on
// faults. A request is the line "WIDTH HEIGHT SCALE LANGUAGE CARE COUNT", with "X Y WIDTH HEIGHT" for each of
// COUNT lines of text at its end, and then the RGBA bytes. CARE is "skim" if numbers need not be
// confirmed. The answer is a line of JSON.
#include <cstdio>
#include <cstring>
#include <deque>
#include <jansson.h>
#include <map>
#include <sched.h>
#include <thread>

#include "icons.h"

namespace
{

constexpr int MAX_SIDE = 16384;
// Each thread has a Tesseract of its own, which takes some 30 MB, and as long to load as 20 lines take to
// read.
constexpr size_t MAX_THREADS = 4, LINES_PER_THREAD = 20;

struct Language {
	Memory memory;
	std::deque<Reader> readers;
};

// A line's parts, which are its label and the icons at its ends.
using Parts = std::vector<std::vector<Word>>;

size_t count_threads(size_t lines)
{
	cpu_set_t processors;
	const size_t available =
	    sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
	return std::clamp(lines / LINES_PER_THREAD, size_t(1), std::min(available, MAX_THREADS));
}

// Empty if the language is not installed.
std::optional<std::vector<Parts>> read_lines(const Picture &picture, const std::vector<Rect> &wanted,
                                             const char *name, Language &language, bool confirms_numbers)
{
	const size_t count = count_threads(wanted.size());
	while (language.readers.size() < count) {
		language.readers.emplace_back(language.memory, name);
	}
	if (!language.readers[0].load()) {
		return std::nullopt;
	}
	std::vector<Parts> lines(wanted.size());
	std::atomic<size_t> next = 0;
	auto work = [&](Reader &reader) {
		reader.confirms_numbers = confirms_numbers;
		for (size_t index; (index = next++) < wanted.size();) {
			lines[index] = read_line(picture, wanted[index], reader);
		}
	};
	std::vector<std::thread> helpers;
	for (size_t index = 1; index < count; index++) {
		helpers.emplace_back(work, std::ref(language.readers[index]));
	}
	work(language.readers[0]);
	for (std::thread &helper : helpers) {
		helper.join();
	}
	return lines;
}

json_t *to_json(const Word &word)
{
	const Rect &box = word.box;
	json_t *rivals = json_array();
	for (const std::string &rival : word.rivals) {
		json_array_append_new(rivals, json_string(rival.c_str()));
	}
	return json_pack("{ss sf so sb s{si si si si}}", "text", word.text.c_str(), "confidence",
	                 word.confidence / 100.0, "rivals", rivals, "isUnconfirmed", word.is_unconfirmed, "box",
	                 "x", box.left, "y", box.top, "width", box.width(), "height", box.height());
}

template <typename Element> json_t *to_json(const std::vector<Element> &elements)
{
	json_t *list = json_array();
	for (const Element &element : elements) {
		json_array_append_new(list, to_json(element));
	}
	return list;
}

bool scan_lines(std::vector<Rect> &lines)
{
	int count, x, y, width, height;
	if (std::scanf("%d", &count) != 1) {
		return false;
	}
	for (; count > 0 && std::scanf("%d %d %d %d", &x, &y, &width, &height) == 4; count--) {
		lines.push_back({x, y, x + width, y + height});
	}
	return count == 0;
}

} // namespace

int main()
{
	std::map<std::string, Language> languages;
	Picture picture;
	char name[128], care[16];
	while (std::scanf("%d %d %lf %127s %15s", &picture.width, &picture.height, &picture.scale, name, care) ==
	       5) {
		std::vector<Rect> lines;
		if (!scan_lines(lines) || std::getchar() != '\n' || std::min(picture.width, picture.height) < 1 ||
		    std::max(picture.width, picture.height) > MAX_SIDE) {
			return EXIT_FAILURE;
		}
		std::vector<Colour> pixels(size_t(picture.width) * picture.height);
		picture.pixels = pixels.data();
		if (std::fread(pixels.data(), sizeof(Colour), pixels.size(), stdin) != pixels.size()) {
			return EXIT_FAILURE;
		}
		Language &language = languages[name];
		const auto read = read_lines(picture, lines, name, language, std::strcmp(care, "skim") != 0);
		json_t *reply = read ? json_pack("{so si}", "lines", to_json(*read), "recognised",
		                                 language.memory.lines_recognised.exchange(0))
		                     : json_pack("{sb}", "lacksLanguage", true);
		json_dumpf(reply, stdout, JSON_COMPACT | JSON_REAL_PRECISION(3));
		json_decref(reply);
		std::puts("");
		std::fflush(stdout);
	}
	return EXIT_SUCCESS;
}
