#include "ui/window/view_commands.h"

#include "ui/common/theme.h"
#include "ui/editor/editor_panel.h"
#include "ui/window/source_area.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>
#include <QSettings>

namespace enqlab {
namespace {

constexpr QStringView themeKey = u"theme";
constexpr QStringView zoomKey = u"zoom";

void addThemes(QMenu &menu) {
    const auto saved = static_cast<Theme>(std::clamp(QSettings().value(themeKey).toInt(), 0, 2));
    auto *themes = new QActionGroup(&menu);
    for (const auto &[theme, text] : {std::pair(Theme::System, QObject::tr("Colours as the &desktop's")),
                                      {Theme::Light, QObject::tr("&Light")},
                                      {Theme::Dark, QObject::tr("Dar&k")}}) {
        QAction *action = themes->addAction(menu.addAction(text, &menu, [chosen = theme] {
            QSettings().setValue(themeKey, static_cast<int>(chosen));
            applyTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(theme == saved);
    }
    applyTheme(saved);
}

} // namespace

void addViewCommands(QMenu &menu, SourceArea &source) {
    EditorPanel *editor = &source.editor();
    editor->setZoom(QSettings().value(zoomKey).toInt());
    QObject::connect(editor, &EditorPanel::zoomChanged, &menu, [](int zoom) { QSettings().setValue(zoomKey, zoom); });
    menu.addAction(QObject::tr("Zoom &in"), editor, [editor] { editor->setZoom(editor->zoom() + 1); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu.addAction(QObject::tr("Zoom &out"), QKeySequence::ZoomOut, editor,
                   [editor] { editor->setZoom(editor->zoom() - 1); });
    menu.addAction(QObject::tr("&Usual size"), Qt::CTRL | Qt::Key_0, editor, [editor] { editor->setZoom(0); });
    menu.addAction(QObject::tr("&Presentation mode"), Qt::Key_F9, editor,
                   [editor, usual = QApplication::font()](bool on) {
                       QFont font = usual;
                       font.setPointSizeF(usual.pointSizeF() * (on ? 1.4 : 1));
                       QApplication::setFont(font);
                       editor->setZoom(editor->zoom());
                   })
        ->setCheckable(true);
    menu.addSeparator();
    menu.addAction(QObject::tr("Lowered &source"), Qt::CTRL | Qt::Key_L, &source, &SourceArea::setLoweredVisible)
        ->setCheckable(true);
    menu.addSeparator();
    addThemes(menu);
}

void addAreaCycle(QMenu &menu, const QList<QWidget *> &areas) {
    menu.addSeparator();
    menu.addAction(QObject::tr("&Next area"), Qt::Key_F6, &menu, [areas] {
        const qsizetype current =
            std::ranges::find_if(areas,
                                 [](const QWidget *area) { return area->isAncestorOf(QApplication::focusWidget()); }) -
            areas.begin();
        for (qsizetype step = 1; step <= areas.size(); ++step) {
            QWidget *area = areas[(current + step) % areas.size()];
            area->setFocus(Qt::TabFocusReason);
            if (area->hasFocus())
                return;
        }
    });
}

} // namespace enqlab
