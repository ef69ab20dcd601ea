#include "painter.hpp"

namespace hands
{

constexpr float BACKGROUND = 0x30 / 255.f;

constexpr const char *VERTEX_SHADER = R"(#version 300 es
uniform vec4 places[4];
out vec2 source;
void main() {
	gl_Position = vec4(places[gl_VertexID].xy * 2.0 - 1.0, 0.0, 1.0);
	source = places[gl_VertexID].zw;
})";

constexpr const char *FRAGMENT_SHADER = R"(#version 300 es
precision highp float;
uniform sampler2D picture;
uniform float leastAlpha;
in vec2 source;
out vec4 colour;
void main() {
	vec4 texel = texture(picture, source);
	colour = vec4(texel.bgr, max(texel.a, leastAlpha));
})";

static GLuint makeProgram()
{
	GLuint program = glCreateProgram();
	for (auto [kind, text] :
	     {std::pair(GL_VERTEX_SHADER, VERTEX_SHADER), std::pair(GL_FRAGMENT_SHADER, FRAGMENT_SHADER)}) {
		GLuint shader = glCreateShader(kind);
		glShaderSource(shader, 1, &text, nullptr);
		glCompileShader(shader);
		glAttachShader(program, shader);
		glDeleteShader(shader);
	}
	glLinkProgram(program);
	return program;
}

Painter::~Painter()
{
	if (program) {
		hyprland::useGpu();
		glDeleteProgram(program);
	}
}

static GLint integer(GLenum name)
{
	GLint value = 0;
	glGetIntegerv(name, &value);
	return value;
}

/* Hyprland remembers what it has set, and would not set it again. */
class SavedState
{
	GLint viewport[4];
	GLint program = integer(GL_CURRENT_PROGRAM), array = integer(GL_VERTEX_ARRAY_BINDING);
	GLint drawBuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING),
	      readBuffer = integer(GL_READ_FRAMEBUFFER_BINDING);
	GLint texture = integer(GL_TEXTURE_BINDING_2D);
	GLint blend[4] = {integer(GL_BLEND_SRC_RGB), integer(GL_BLEND_DST_RGB), integer(GL_BLEND_SRC_ALPHA),
	                  integer(GL_BLEND_DST_ALPHA)};
	bool blends = glIsEnabled(GL_BLEND), clips = glIsEnabled(GL_SCISSOR_TEST);

  public:
	SavedState() { glGetIntegerv(GL_VIEWPORT, viewport); }

	~SavedState()
	{
		glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
		glUseProgram(program);
		glBindVertexArray(array);
		glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawBuffer);
		glBindFramebuffer(GL_READ_FRAMEBUFFER, readBuffer);
		glBindTexture(GL_TEXTURE_2D, texture);
		glBlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
		(blends ? glEnable : glDisable)(GL_BLEND);
		(clips ? glEnable : glDisable)(GL_SCISSOR_TEST);
	}
};

/* As wl_output.transform defines it. */
static Vector2D toBuffer(Vector2D upright, wl_output_transform transform)
{
	Vector2D point{transform & WL_OUTPUT_TRANSFORM_FLIPPED ? 1 - upright.x : upright.x, upright.y};
	for (int turn = 0; turn < transform % 4; turn++) {
		point = {point.y, 1 - point.x};
	}
	return point;
}

void Painter::draw(const Layer &layer, Vector2D frame, GLuint sampler)
{
	std::vector<float> places;
	for (Vector2D corner : {Vector2D(0, 0), Vector2D(1, 0), Vector2D(0, 1), Vector2D(1, 1)}) {
		auto to = (layer.to.pos() + layer.to.size() * corner) / frame;
		auto from = toBuffer(layer.from.pos() + layer.from.size() * corner, layer.transform);
		places.insert(places.end(), {float(to.x), float(to.y), float(from.x), float(from.y)});
	}
	for (GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
		glSamplerParameteri(sampler, filter, layer.isSmoothed ? GL_LINEAR : GL_NEAREST);
	}
	glUniform4fv(glGetUniformLocation(program, "places"), 4, places.data());
	glUniform1f(glGetUniformLocation(program, "leastAlpha"),
	            !layer.texture || layer.texture->m_type == Render::TEXTURE_RGBX);
	glBindTexture(GL_TEXTURE_2D, layer.texture ? layer.texture->m_texID : 0);
	glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

std::vector<uint32_t> Painter::paint(int width, int height, const std::vector<Layer> &layers)
{
	hyprland::useGpu();
	SavedState saved;
	program = program ? program : makeProgram();
	GLint isLinked = false;
	glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
	GLuint target, buffer, sampler, unit = integer(GL_ACTIVE_TEXTURE) - GL_TEXTURE0;
	glGenTextures(1, &target);
	glBindTexture(GL_TEXTURE_2D, target);
	glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
	glGenFramebuffers(1, &buffer);
	glBindFramebuffer(GL_FRAMEBUFFER, buffer);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
	glGenSamplers(1, &sampler);
	glBindSampler(unit, sampler);
	std::vector<uint32_t> pixels;
	if (isLinked && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
		glViewport(0, 0, width, height);
		glDisable(GL_SCISSOR_TEST);
		glEnable(GL_BLEND);
		glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
		glClearBufferfv(GL_COLOR, 0, std::array{BACKGROUND, BACKGROUND, BACKGROUND, 1.f}.data());
		glUseProgram(program);
		glBindVertexArray(0);
		glUniform1i(glGetUniformLocation(program, "picture"), unit);
		for (GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
			glSamplerParameteri(sampler, wrap, GL_CLAMP_TO_EDGE);
		}
		for (auto &layer : layers) {
			draw(layer, Vector2D(width, height), sampler);
		}
		pixels.resize(size_t(width) * height);
		glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
	}
	glDeleteSamplers(1, &sampler);
	glDeleteFramebuffers(1, &buffer);
	glDeleteTextures(1, &target);
	return pixels;
}

} // namespace hands
