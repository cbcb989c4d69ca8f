// Drags files onto an X11 window as a file manager does, by the XDND protocol, version 5. Link X11.
#ifndef TERN_TESTS_DROP_H
#define TERN_TESTS_DROP_H

#include "test.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>

static inline void send_xdnd(Display *display, Window target, const char *name, const long data[5])
{
    XEvent event = {
        .xclient = {
            .type = ClientMessage, .window = target, .message_type = XInternAtom(display, name, 0), .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
    XFlush(display);
}

static inline void hand_over(Display *display, const XSelectionRequestEvent *asked, const char *uris)
{
    XChangeProperty(display, asked->requestor, asked->property, asked->target, 8, PropModeReplace,
                    (const unsigned char *)uris, (int)strlen(uris));
    XEvent answer = {.xselection = {.type = SelectionNotify,
                                    .requestor = asked->requestor,
                                    .selection = asked->selection,
                                    .target = asked->target,
                                    .property = asked->property,
                                    .time = asked->time}};
    XSendEvent(display, asked->requestor, False, NoEventMask, &answer);
    XFlush(display);
}

// `uris` is a text/uri-list. Returns once the window has taken it, so the window must be another process's.
static inline void drop_on(Window target, const char *uris)
{
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const long from = (long)source, copy = (long)XInternAtom(display, "XdndActionCopy", False);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
    send_xdnd(display, target, "XdndEnter", (long[5]){from, 5L << 24, (long)XInternAtom(display, "text/uri-list", 0)});
    send_xdnd(display, target, "XdndPosition", (long[5]){from, 0, 100L << 16 | 100, CurrentTime, copy});
    for (bool finished = false; !finished;) {
        XEvent event;
        XNextEvent(display, &event);
        const Atom message = event.type == ClientMessage ? event.xclient.message_type : None;
        if (message == XInternAtom(display, "XdndStatus", False)) {
            assert_true(event.xclient.data.l[1] & 1); // It accepts.
            send_xdnd(display, target, "XdndDrop", (long[5]){from, 0, CurrentTime});
        } else if (event.type == SelectionRequest) {
            hand_over(display, &event.xselectionrequest, uris);
        }
        finished = message == XInternAtom(display, "XdndFinished", False);
    }
    XCloseDisplay(display);
}

#endif
