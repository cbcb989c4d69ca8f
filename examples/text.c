// A HUD, text in several scripts, text on a surface and text that stands in the world.
#include <tern/tern.h>

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {1.6f, 1.5f, 4}), (TernCamera, .look_at = {0, 0.7f, 0}));
    tern_spawn(world, (TernSun, .direction = {-1, -2, -2}));
    tern_spawn(world, (TernTransform, .scale = {60, 1, 60}),
               (TernModel, .asset = TERN_PLANE, .tint = TERN_RGB(0x55704a)));
    tern_spawn(world, (TernTransform, .position = {0, 0.5f, 0}), (TernModel, .asset = TERN_CUBE),
               (TernMaterial, .color_map = tern_asset(world, "crate")));
    tern_spawn(world, (TernTransform, .position = {0, 1.25f, 0}),
               (TernWorldText, .text = tern_string(world, "Supplies"), .style.outline = 0.015f, .billboard = true));
    tern_spawn(world, (TernTransform, .position = {1.9f, 0.4f, -1}),
               (TernWorldText, .text = tern_string(world, "Exit →"), .style.size = 0.7f, .style.bold = true,
                .style.color = TERN_RGB(0xffc83d)));
}

TERN_SYSTEM(paint, write_res(TernHud, hud), res(TernTime, time), res(TernFrame, frame))
{
    if (frame->index == 1) {
        const TernTextStyle stencil = TERN_VALUE(TernTextStyle, .size = 96, .width = 448, .line_spacing = 1.33f,
                                                 .align = TERN_ALIGN_CENTER, .bold = true, .color = TERN_RGB(0x3a2410));
        tern_text_image(hud, "crate", "THIS\nSIDE\nUP", &stencil, TERN_RGB(0xc8995a));
    }
    const TernColor8 panel = {16, 22, 34, 220}, gold = TERN_RGB(0xffc83d);
    tern_hud_text(hud, hud->size.x - 24, 20, tern_hud_format(hud, "Time %.1f", time->seconds), .size = 36, .bold = true,
                  .outline = 2, .anchor = {1, 0});

    tern_hud_box(hud, 24, 24, 340, 276, .color = panel, .radius = 12, .border = 1, .border_color = gold);
    const TernRect words = tern_hud_text(hud, 44, 40,
                                         "Lines wrap where Unicode allows it, in any of these scripts:\n"
                                         "Größere Über\u00adraschungen\nΚαλημέρα κόσμε\nПривет, мир\n"
                                         "مرحبًا بك في Tern، الإصدار 1.0 (تجريبي)\nשלום עולם",
                                         .width = 300, .size = 18, .line_spacing = 1.2f);
    const float y = words.y + words.height + 14;
    tern_hud_draw_line(hud, tern_vec2(44, y), tern_vec2(344, y), 1, gold);
    tern_hud_text(hud, 44, y + 12, "Small print stays readable: 0123456789", .size = 12);

    // A health bar, which a clip cuts to its value.
    const float bottom = hud->size.y - 56, health = 1 - tern_fract(0.3f + (float)time->seconds / 10);
    tern_hud_circle(hud, 44, bottom + 14, 20, .color = panel, .border = 3, .border_color = gold);
    tern_hud_text(hud, 44, bottom + 14, "♥", .color = TERN_RGB(0xe5484d), .anchor = {0.5f, 0.5f});
    tern_hud_box(hud, 76, bottom, 288, 28, .color = panel, .radius = 14);
    tern_hud_push_clip(hud, (TernRect){80, bottom, 280 * health, 28});
    tern_hud_box(hud, 80, bottom + 4, 280, 20, .color = TERN_RGB(0xe5484d), .radius = 10);
    tern_hud_pop_clip(hud);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Text", .argc = argc, .argv = argv});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, paint, .stage = TERN_FRAME_UPDATE);
    return tern_app_run(app);
}
