# Run by `hands install`, which sets OUT, NODE_API and NODE_ADDON_API, and in a checkout OBJECT_CACHE.

WLROOTS := $(shell for name in wlroots-0.20 wlroots-0.19 wlroots-0.18 wlroots; do \
	pkg-config --exists $$name && echo $$name && break; done)
LIBRARIES := $(WLROOTS) wayland-server xkbcommon pixman-1 jansson xcb
OCR_LIBRARIES := tesseract lept jansson
XDG_SHELL := $(shell pkg-config --variable=pkgdatadir wayland-protocols)/stable/xdg-shell/xdg-shell.xml

CFLAGS ?= -O2 -g
CXXFLAGS ?= -O3
# A newer compiler's warnings must not stop a user's install, so only the project's checks set WERROR.
WARNINGS := -Wall -Wextra -Wshadow -Wundef -Wno-unused-parameter $(WERROR)
C := $(CC) -std=c11 -D_GNU_SOURCE $(WARNINGS) -Wmissing-prototypes $(CFLAGS)
SEAT_FLAGS := -DWLR_USE_UNSTABLE -I$(OUT) -Iprotocol $(shell pkg-config --cflags $(LIBRARIES))
SEAT_OBJECTS := $(patsubst %.c,$(OUT)/%.o,$(notdir $(wildcard seat/*.c protocol/*.c))) $(OUT)/menu-protocols.o
CXX17 := $(CXX) -std=c++17 $(WARNINGS) $(CXXFLAGS)
ADDON_OBJECTS := $(patsubst addon/%.cpp,$(OUT)/addon-%.o,$(wildcard addon/*.cpp))
OCR_OBJECTS := $(patsubst ocr/%.cpp,$(OUT)/ocr-%.o,$(wildcard ocr/*.cpp))
PROBE_OBJECTS := $(patsubst probe/%.c,$(OUT)/probe-%.o,$(wildcard probe/*.c))
CACHED := $(if $(OBJECT_CACHE),../scripts/cached-compile)
PROGRESS = $(eval BEGUN += $@)echo "[$(words $(BEGUN))/$(words $(SEAT_OBJECTS) $(ADDON_OBJECTS) $(OCR_OBJECTS) $(PROBE_OBJECTS))] $<"

all: $(OUT)/addon.node $(OUT)/hands-ocr $(OUT)/hands-seat $(OUT)/hands-keeper $(OUT)/hands-stacks.so \
	$(OUT)/hands-probe.so $(OUT)/hands-clock.so

$(OUT)/xdg-shell-protocol.h:
	wayland-scanner server-header $(XDG_SHELL) $@

$(OUT)/menu-protocols.h: seat/menu-protocols.xml
	wayland-scanner server-header $< $@

$(OUT)/menu-protocols.o: seat/menu-protocols.xml
	$(PROGRESS)
	wayland-scanner private-code $< $(OUT)/menu-protocols.c
	$(CACHED) $(C) $(SEAT_FLAGS) -c $(OUT)/menu-protocols.c -o $@

vpath %.c seat protocol

$(OUT)/%.o: %.c $(wildcard seat/*.h protocol/*.h) $(OUT)/xdg-shell-protocol.h $(OUT)/menu-protocols.h
	$(PROGRESS)
	$(CACHED) $(C) $(SEAT_FLAGS) -c $< -o $@

$(OUT)/hands-seat: $(SEAT_OBJECTS)
	$(C) $^ $(LDFLAGS) $(shell pkg-config --libs $(LIBRARIES)) -lm -o $@

$(OUT)/hands-keeper: $(wildcard keeper/*.[ch]) stacks/stacks.h
	$(C) $(filter %.c,$^) $(LDFLAGS) -ldl -o $@

$(OUT)/hands-stacks.so: $(wildcard stacks/*.[ch])
	$(C) -shared -fPIC $(filter %.c,$^) $(LDFLAGS) $(shell pkg-config --cflags --libs libdw) -lstdc++ -o $@

# Every program of a desktop may get it, so it is never built with the flags of a sanitizer.
$(OUT)/hands-clock.so: clock/clock.c
	$(CC) -std=c11 -D_GNU_SOURCE $(WARNINGS) -O2 -shared -fPIC $< -ldl -o $@

$(OUT)/probe-%.o: probe/%.c $(wildcard probe/*.h)
	$(PROGRESS)
	$(CACHED) $(C) -Wno-missing-field-initializers -fPIC -fvisibility=hidden -c $< -o $@

# It is loaded into other people's programs, so it links to the C library alone.
$(OUT)/hands-probe.so: $(PROBE_OBJECTS)
	$(C) -shared $^ $(LDFLAGS) -ldl -o $@

$(OUT)/ocr-%.o: ocr/%.cpp $(wildcard ocr/*.h)
	$(PROGRESS)
	$(CACHED) $(CXX17) $(shell pkg-config --cflags $(OCR_LIBRARIES)) -c $< -o $@

$(OUT)/hands-ocr: $(OCR_OBJECTS)
	$(CXX17) -pthread $^ $(LDFLAGS) $(shell pkg-config --libs $(OCR_LIBRARIES)) -o $@

$(OUT)/addon-%.o: addon/%.cpp $(wildcard addon/*.h) ocr/picture.h
	$(PROGRESS)
	$(CACHED) $(CXX17) -fPIC -fvisibility=hidden -DNAPI_VERSION=8 -DNAPI_CPP_EXCEPTIONS -isystem "$$NODE_API" \
		-isystem "$$NODE_ADDON_API" $(shell pkg-config --cflags dbus-1) -c $< -o $@

$(OUT)/addon.node: $(ADDON_OBJECTS)
	$(CXX17) -shared $^ $(LDFLAGS) $(shell pkg-config --libs dbus-1) -o $@
