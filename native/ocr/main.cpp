// Reads the text in pictures, until its input ends. It is a process of its own because Tesseract aborts on
// faults. A request is the line "WIDTH HEIGHT SCALE LANGUAGE COUNT", with "X Y WIDTH HEIGHT" for each of
// COUNT lines of text at its end, and then the RGBA bytes. The answer is a line of JSON.
#include <cstdio>
#include <jansson.h>
#include <map>
#include <memory>

#include "icons.h"

namespace
{

constexpr int MAX_SIDE = 16384;

json_t *to_json(const Word &word)
{
	const Rect &box = word.box;
	json_t *rivals = json_array();
	for (const std::string &rival : word.rivals) {
		json_array_append_new(rivals, json_string(rival.c_str()));
	}
	return json_pack("{ss sf so s{si si si si}}", "text", word.text.c_str(), "confidence",
	                 word.confidence / 100.0, "rivals", rivals, "box", "x", box.left, "y", box.top, "width",
	                 box.width(), "height", box.height());
}

// Each line gives a list of parts, which are its label and the icons at its ends.
json_t *answer(const Picture &picture, const std::vector<Rect> &wanted, Reader &reader)
{
	json_t *lines = json_array();
	reader.lines_recognised = 0;
	for (const Rect &line : wanted) {
		json_t *parts = json_array();
		for (const std::vector<Word> &part : read_line(picture, line, reader)) {
			json_t *words = json_array();
			for (const Word &word : part) {
				json_array_append_new(words, to_json(word));
			}
			json_array_append_new(parts, words);
		}
		json_array_append_new(lines, parts);
	}
	return json_pack("{so si}", "lines", lines, "recognised", reader.lines_recognised);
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
	std::map<std::string, std::unique_ptr<Reader>> readers;
	Picture picture;
	char language[128];
	while (std::scanf("%d %d %lf %127s", &picture.width, &picture.height, &picture.scale, language) == 4) {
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
		std::unique_ptr<Reader> &reader = readers[language];
		if (!reader && !(reader = std::make_unique<Reader>())->load(language)) {
			reader.reset();
		}
		json_t *reply = reader ? answer(picture, lines, *reader) : json_pack("{sb}", "lacksLanguage", true);
		json_dumpf(reply, stdout, JSON_COMPACT | JSON_REAL_PRECISION(3));
		json_decref(reply);
		std::puts("");
		std::fflush(stdout);
	}
	return EXIT_SUCCESS;
}
