// Reads the text in pictures, until its input ends. It is a process of its own because Tesseract aborts on
// faults. A request is the line "WIDTH HEIGHT SCALE LANGUAGE", and then the RGBA bytes. The answer is a line
// of JSON.
#include <cstdio>
#include <jansson.h>
#include <map>
#include <memory>

#include "icons.h"
#include "lines.h"

namespace
{

constexpr int MAX_SIDE = 16384;

json_t *to_json(const Word &word)
{
	const Rect &box = word.box;
	return json_pack("{ss sf s{si si si si}}", "text", word.text.c_str(), "confidence",
	                 word.confidence / 100.0, "box", "x", box.left, "y", box.top, "width", box.width(),
	                 "height", box.height());
}

json_t *answer(const Picture &picture, Reader &reader)
{
	json_t *lines = json_array();
	reader.lines_recognised = 0;
	for (const Rect &line : find_lines(picture)) {
		for (const std::vector<Word> &part : read_line(picture, line, reader)) {
			json_t *words = json_array();
			for (const Word &word : part) {
				json_array_append_new(words, to_json(word));
			}
			json_array_append_new(lines, words);
		}
	}
	return json_pack("{so si}", "lines", lines, "recognised", reader.lines_recognised);
}

} // namespace

int main()
{
	std::map<std::string, std::unique_ptr<Reader>> readers;
	Picture picture;
	char language[128];
	while (std::scanf("%d %d %lf %127s", &picture.width, &picture.height, &picture.scale, language) == 4) {
		if (std::getchar() != '\n' || std::min(picture.width, picture.height) < 1 ||
		    std::max(picture.width, picture.height) > MAX_SIDE) {
			return EXIT_FAILURE;
		}
		picture.pixels.resize(size_t(picture.width) * picture.height);
		if (std::fread(picture.pixels.data(), sizeof(Colour), picture.pixels.size(), stdin) !=
		    picture.pixels.size()) {
			return EXIT_FAILURE;
		}
		std::unique_ptr<Reader> &reader = readers[language];
		if (!reader && !(reader = std::make_unique<Reader>())->load(language)) {
			reader.reset();
		}
		json_t *reply = reader ? answer(picture, *reader) : json_pack("{sb}", "lacksLanguage", true);
		json_dumpf(reply, stdout, JSON_COMPACT | JSON_REAL_PRECISION(3));
		json_decref(reply);
		std::puts("");
		std::fflush(stdout);
	}
	return EXIT_SUCCESS;
}
