# Run by `hands plugin build`, which sets OUT, and by hyprpm.

OUT ?= build
SHARED := ../native/protocol
WARNINGS := -Wall -Wextra -Wno-unused-parameter $(WERROR)
# Hyprland's own headers are not held to the warnings.
INCLUDES := $(CPPFLAGS) -I$(SHARED) $(patsubst -I%,-isystem %,$(shell pkg-config --cflags hyprland pixman-1 jansson))
MINOR := $(word 2,$(subst ., ,$(shell pkg-config --modversion hyprland)))
CFLAGS ?= -O2
CXXFLAGS ?= -O1

$(OUT)/hands.so: $(OUT)/plugin.o $(patsubst $(SHARED)/%.c,$(OUT)/%.o,$(wildcard $(SHARED)/*.c))
	$(CXX) -shared $^ $(LDFLAGS) $(shell pkg-config --libs jansson xcb) -o $@

# As one unit, since Hyprland's headers take longer than all the rest. It keeps private much that a seat needs.
$(OUT)/plugin.o: $(wildcard *.cpp *.hpp $(SHARED)/*.h) | $(OUT)
	printf '#include "%s"\n' $(wildcard *.cpp) | $(CXX) -std=c++26 -fPIC -fno-gnu-unique -fno-access-control \
		-DHYPRLAND_MINOR=$(MINOR) $(WARNINGS) $(CXXFLAGS) $(INCLUDES) -x c++ -c - -o $@

$(OUT)/%.o: $(SHARED)/%.c $(wildcard $(SHARED)/*.h) | $(OUT)
	$(CC) -std=c11 -D_GNU_SOURCE -fPIC -fvisibility=hidden $(WARNINGS) $(CFLAGS) $(INCLUDES) -c $< -o $@

$(OUT):
	mkdir -p $@
